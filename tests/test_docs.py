import re

from indexer.cli.main import main
from tests.support.drawn_rows import DrawnRows, resting
from tests.support.needs import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_each_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            file = page.parent / (target or page.name)
            assert file.exists(), (page, target)
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text()) if anchor else []
            assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], (page, anchor)


def test_the_cookbook_s_queries_find_what_its_searches_find(site):
    spans = {"Needle-Holder": range(60), "Grasper": range(40, 80), "Hook": range(70, 100), "Clipper": range(100, 110)}
    tracks = [(name, resting(numbers)) for name, numbers in (*spans.items(), ("Scissors", range(120, 130)))]
    DrawnRows(site).video(tracks, 130, procedure="Total hysterectomy")
    recipes = re.findall(r"(?s)\n\n(?:`(search [^`]*)`\n\n)?```sql\n(.*?)```", (ROOT / "docs/cookbook.md").read_text())
    assert len(recipes) == 11 and "Needle-Holder" in recipes[0][1]
    for command, query in recipes:
        assert (rows := site.sql(query, role="archive_paths")), query
        if command:
            found = [line.split(",") for line in site.run(*command.split(), "--csv").stdout.split()[1:]]
            assert [(operation, int(start), int(end)) for operation, _, start, end, _ in found] == rows


def test_the_manual_lists_each_view_s_columns_and_each_has_a_comment(site):
    site.run("status")
    manual = (ROOT / "docs/database.md").read_text()
    uncommented = """SELECT relname, attname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
                      WHERE relnamespace = 'archive'::regnamespace AND relkind = 'v'
                        AND (obj_description(c.oid) IS NULL OR col_description(c.oid, attnum) IS NULL)"""
    assert site.sql(uncommented) == []
    columns = """SELECT table_name, string_agg(column_name, ', ' ORDER BY ordinal_position)
                   FROM information_schema.columns WHERE table_schema = 'archive' AND table_name <> 'schema_version'
                  GROUP BY 1"""
    assert dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| `(.*)` \|$", manual)) == dict(site.sql(columns))


def test_the_manual_names_every_command():
    manual = (ROOT / "docs/commands.md").read_text()
    for name, command in main.commands.items():
        below = getattr(command, "commands", [""])
        assert command.hidden or all(f"`{name} {word}".rstrip() in manual for word in below), name
