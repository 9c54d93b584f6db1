refute_folder(catalog USES reference solutions generators mistakes)
