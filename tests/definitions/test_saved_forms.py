"""Files as people really save them give the same definition as clean ones."""

import unicodedata

import pytest

from gamedef.definitions.loading import load_bundle, load_file
from gamedef.source.diagnostics import GameError

CLEAN = """\
gamedef: 1
pack: p
for: guilds
guilds:
  - name: Café
    motto: Drink up
    cards:
      - {name: "Señor “Bean”, Jr.", number: 3, traits: [dusty, hot], mood: calm}
      - {name: Cup, number: 3, traits: [], copies: 2}
"""
SHEET = """\
guild,motto,name,number,traits,mood,copies
Café,Drink up,"Señor “Bean”, Jr.",3,"dusty, hot",calm,
Café,,Cup,3,,,2
"""
SEMICOLONS = """\
guild;motto;name;number;traits;mood;copies
Café;Drink up;Señor “Bean”, Jr.;3,0;dusty, hot;calm;
Café;Drink up;Cup;3;;;2
"""
MARKDOWN = """\
Here are the cards:

| **Guild** | Motto | Name | Number | Traits | Mood | Copies |
|:--|---|:-:|--:| --- |---|---|
| Café | Drink up | Señor “Bean”, Jr. | 3 | dusty, hot | calm | |
| Café | | Cup | 3 | | | 2 |

Enjoy, and say "thanks.
"""
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
YAML_FORMS = [
    *(CLEAN.encode(encoding) for encoding in ENCODINGS),
    f"{CLEAN}encoding: windows-1252\n".encode("cp1252"),
    CLEAN.replace("\n", "\r\n"),
    CLEAN.replace("\n", "\r"),
    unicodedata.normalize("NFD", CLEAN),
    f"%YAML 1.1\n---\n{CLEAN}...\n",
    f"---\n{CLEAN}---\n",
    CLEAN.replace("3", '"3"').replace("1", "'1'"),
    CLEAN.replace("3", "3.0").replace("2", "02"),
    CLEAN.replace("name", "Name")
    .replace("guilds", "Guilds")
    .replace("calm", "CALM")
    .replace("dusty", "Dusty"),
    CLEAN.replace("Café", '" Café  "').replace("motto:", "motto :"),
    CLEAN.replace("traits: []", "traits: , mood: ~"),
    CLEAN.replace("Café", "Café  #1 of 2").replace("Drink up", "Drink up # a comment"),
    CLEAN.replace("guilds:", "x-base: &base {number: 3, copies: 1}\nguilds:").replace(
        "number: 3, t", "<<: *base, t"
    ),
]
CSV_FORMS = [
    SHEET,
    SEMICOLONS,
    MARKDOWN,
    MARKDOWN.replace("\n| ", "\n").replace("\n|:", "\n:"),
    SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "sep=;\n" + SEMICOLONS,
    SHEET.replace("\n", "\r\n").encode(),
    SHEET.encode("utf-8-sig"),
    'The "Café" cards,,\n\n' + SHEET,
    "Name,My own pack\n" + SHEET,
    SHEET.replace("\n", ",,\n,,,\n\n"),
    SHEET.replace(",3,", ", 3.0 ,").replace("guild,motto", " Guild , MOTTO").replace("Café,,", "café ,,"),
    SHEET.replace("copies", "copies,Notes").replace(",2", ",2,too strong?"),
    SHEET.rstrip(),
    f"```csv\n{SHEET}```\n",
    SHEET.replace(",3,", ",3.00E+00,").replace(",2", ",２"),
    SHEET.replace("\n", "," * 16_000 + "\n"),
]


@pytest.fixture
def clean(write, outline):
    definition = load_file(write("clean.yaml", CLEAN))
    bean = definition.families[0].pool[0].cards[0]
    assert (bean.name, bean.fields["traits"]) == ("Señor “Bean”, Jr.", ("dusty", "hot"))
    return outline(definition)


@pytest.mark.parametrize("content", YAML_FORMS, ids=range(len(YAML_FORMS)))
def test_yaml(write, outline, clean, content):
    assert outline(load_file(write("p.yml", content))) == clean


@pytest.mark.parametrize("content", CSV_FORMS, ids=range(len(CSV_FORMS)))
def test_csv(write, outline, clean, content):
    write("sheets/Cards.CSV", content)
    assert outline(load_file(write("p.yaml", "guilds: sheets\\Cards.CSV", "pack"))) == clean


@pytest.mark.parametrize(
    "name", ["No", "007", "1:30", "null", "1e3", "2024-01-02", "3.0", "AC/DC", "狐", "שד"]
)
def test_a_name_stays_as_written(write, name):
    write("p.yaml", f"guilds:\n- name: {name}\n  cards:\n  - name: {name}\n    number: 1", "pack")
    deck = f"packs: p.yaml\nguilds:\n- {name}\n- name: B\n  cards:\n  - p/{name}/{name}"
    group, built = load_file(write("d.yaml", deck, "deck")).families[0].pool
    assert group.name == group.cards[0].name == built.cards[0].name == name


def sheet(write, content):
    write("c.csv", content)
    return load_file(write("p.yaml", "cards: c.csv", "pack"))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('name\tnumber\ttext\nA\t1\t"Boo!" he said\n', '"Boo!" he said'),
        ('name\ttext\tnumber\nA\t"Hi, you" or "bye"\t1\n', '"Hi, you" or "bye"'),
        ('name,text,number\nA,"Boo!" he said,1\n', '"Boo!" he said'),
        ('|name|text|number|\n|-|-|-|\n|A|"Boo!"|1|\n', '"Boo!"'),
        ("|name|text|number|\n|-|-|-|\n|A|this \\| that|1|\n", "this | that"),
        ('name,number,text\nA,1,"a|b\n-|-\n1|2"\n', "a|b\n-|-\n1|2"),
    ],
)
def test_quotes_and_bars_in_a_cell(write, content, text):
    definition = sheet(write, content)
    for each in (definition, load_bundle(definition.bundle)):
        assert [(card.name, card.text) for card in each.cards] == [("A", text)]


def test_many_unused_columns_are_one_warning(write):
    extra = [f"z{number}" for number in range(80)]
    (found,) = sheet(write, f"name,number,{','.join(extra)}\nA,1\n").warnings
    assert (found.code, found.span.source) == ("not-used", "z0") and "56 more" in found.message


def test_words_that_would_be_lost_are_refused(write):
    with pytest.raises(GameError) as caught:
        load_file(write("p.yaml", "title: Top #ten\nguilds: [{name: &Co Ltd}]", "pack"))
    assert [(found.code, found.severity, found.span.source) for found in caught.value.diagnostics] == [
        ("text-needs-quotes", "error", "#ten"),
        ("text-needs-quotes", "error", "&Co Ltd"),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "title: Top # ten",
        "title: Top  #ten",
        'title: "Top" #ten',
        "cards:\n- name: A\n  number: 1 #2 was too much",
        "cards:\n- name: A\n  number: 1\n  mood: calm #todo",
        "cards: [{name: &a A, number: 1, text: *a}]",
        "x-keys: [name, &spare text]",
    ],
)
def test_ordinary_comments_and_anchors_are_not(write, rest):
    assert not load_file(write("p.yaml", rest, "pack")).warnings
