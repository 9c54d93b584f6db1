refute_folder(generators USES problems)
