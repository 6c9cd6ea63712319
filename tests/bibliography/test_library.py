from chalkup.bibliography.library import library_in, sort_key


def file_of(*works):
    return "".join(
        f"@misc{{{key}, author = {{{author}}}, year = {{{year}}}, title = {{{title}}}}}\n"
        for key, author, year, title in works
    )


def test_works_that_would_read_alike_get_letters_whatever_their_order(shelf):
    works = [
        ("z", "Ash, B", 2006, "Zoo"),
        ("a", r"{A}sh, Bo", 2006, "Art"),
        ("later", "Ash, B", 2007, "Art"),
        ("pair", "Ash, B and Cox, D", 2006, "Art"),
        ("three", "Ash, B and Cox, D and Eve, F", 2006, "Art"),
        ("others", "Ash, B and Day, D and others", 2006, "Art"),
        ("undated", "Ash, B", "", "Art"),
        ("undated2", "Ash, B", "", "Bee"),
    ]
    for text in (file_of(*works), file_of(*reversed(works))):
        assert [shelf(text).citation(key) for key, *_ in works] == [
            *("Ash 2006b", "Ash 2006a", "Ash 2007", "Ash and Cox 2006"),
            *("Ash et al. 2006a", "Ash et al. 2006b", "Ash n.d.-a", "Ash n.d.-b"),
        ]


def test_letters_do_not_run_out(shelf):
    works = shelf(file_of(*((f"k{n}", "Ash", 2006, f"T{n:02}") for n in range(60))))
    citations = [works.citation(f"k{n}") for n in range(60)]
    assert citations == sorted(set(citations))


def test_one_work_under_two_keys_is_one_work(shelf):
    works = shelf(file_of(("a", "Ash", 2006, "T"), ("b", "Ash", 2006, "{T}")))
    assert works.work("a") == works.work("b") and works.citation("b") == "Ash 2006"


def test_the_order_of_a_list(shelf):
    names = ["Ash, B", "Ash, B and Cox, D", "Ashby, A", r"{\'E}mery, A", "Eve", "Ørn", "van Dam, A"]
    works = shelf(file_of(*((f"k{n}", name, 2020 - n, "T") for n, name in enumerate(names))))
    keys = [sort_key(works.work(f"k{n}")[0]) for n in range(len(names))]
    assert keys == sorted(keys)


def test_the_nearest_key_is_offered_from_a_large_file(shelf):
    works = [(f"key{n}", "A", n, "T") for n in range(600)] + [("fawcett2006", "F", 2006, "T")]
    assert "did you mean `@fawcett2006`?" in shelf(file_of(*works)).fault("Fawcet2006")


def test_a_file_is_parsed_once_until_it_changes():
    data = file_of(("a", "Ash", 2006, "T")).encode()
    first = library_in("refs.bib", data)
    assert library_in("refs.bib", bytes(bytearray(data))) is first
    assert library_in("refs.bib", data + b"\n") is not first
