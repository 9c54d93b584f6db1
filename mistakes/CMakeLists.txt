refute_folder(mistakes USES problems)
