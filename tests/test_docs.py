from tools.reference import TARGET, reference


def test_the_options_page_is_current():
    assert TARGET.read_text(encoding="utf-8") == reference(), "run `make reference`"
