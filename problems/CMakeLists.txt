refute_folder(problems USES core)
