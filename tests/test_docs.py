import re

from tests.support.needs import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_each_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / (target or page.name)).read_text())
            assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], (page, anchor)


def test_the_manual_s_queries_find_rows_and_its_columns_are_the_views(site):
    site.add("a.mp4", seconds=16)
    site.run("index")
    manual = (ROOT / "docs/database.md").read_text()
    queries = re.findall(r"(?s)```sql\n(.*?)```", manual)
    assert queries and all(site.sql(query, role="archive_paths") for query in queries)
    columns = """SELECT table_name, string_agg(column_name, ', ' ORDER BY ordinal_position)
                   FROM information_schema.columns WHERE table_schema = 'archive' AND table_name <> 'schema_version'
                  GROUP BY 1"""
    assert dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| `(.*)` \|$", manual)) == dict(site.sql(columns))
