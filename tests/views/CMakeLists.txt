refute_tests(views refute_views)
