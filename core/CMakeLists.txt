refute_folder(core LIBRARIES fmt::fmt)
