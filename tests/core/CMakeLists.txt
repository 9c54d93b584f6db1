refute_tests(core refute_catalog)
