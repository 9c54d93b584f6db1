refute_folder(views USES core)
