import pytest

from indexer.catalog.case_list import number_key


@pytest.mark.parametrize("saved", ["0010421", "10421.0", "10,421", "10.421", "10\u202f421", "#10421", "\uff110421"])
def test_a_case_number_is_found_however_a_spreadsheet_has_saved_it(saved):
    assert number_key(saved) == number_key("10421") != number_key("104210")
