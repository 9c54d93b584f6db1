refute_folder(textshrink USES core)
