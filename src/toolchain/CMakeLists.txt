refute_folder(toolchain COLD USES process)
