refute_folder(reference USES problems)
