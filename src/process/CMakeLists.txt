refute_folder(process COLD USES base runtime LIBRARIES Threads::Threads)
