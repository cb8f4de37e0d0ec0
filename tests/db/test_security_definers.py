from indexer.context import open_database


def test_every_security_definer_function_resolves_temporary_objects_last(site):
    open_database(site.home, None)
    functions = dict(site.sql("SELECT oid::regprocedure::text, proconfig FROM pg_proc WHERE prosecdef"))
    assert len(functions) >= 3
    for function, settings in functions.items():
        search_path = dict(setting.split("=", 1) for setting in settings or ()).get("search_path", "")
        assert search_path.endswith(", pg_temp"), function
