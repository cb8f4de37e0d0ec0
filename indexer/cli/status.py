"""What `indexer status` prints."""

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import annotations, queries
from indexer.db.upgrades import outdated_by_reason
from indexer.exports.tables import printable
from indexer.jobs.upgrades import offers
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.structures.clock import clock
from indexer.structures.names import OTHER
from indexer.utils.wording import counted

LISTED_PROBLEMS = 20


def print_status(context: Context, *, everything: bool) -> None:
    database = context.database
    print("Database:", f"private, in {context.home}" if database.is_private else database.url.set(query={}))
    with database.transaction() as connection:
        print_section("Videos", video_lines(connection))
        print_section("Recipes", recipe_lines(connection))
        print_section("Upgrades", [str(offer) for offer in offers(connection)])
        print_section("Instruments in use", instrument_lines(connection))
        print_section("Teaching", teaching_lines(connection))
        problems = [f"{row.name}: {row.problem}" for row in queries.problems(connection)]
        print_section("Problems", problems if everything else shortened(problems))
        if attention := [str(item) for item in annotations.needing_attention(connection)]:
            listed = attention if everything else shortened(attention)
            print_section("Needs attention", [*listed, annotations.ATTENTION_ADVICE])


def print_section(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}", *(f"  {printable(line)}" for line in lines), sep="\n")


def shortened(lines: list[str]) -> list[str]:
    if len(lines) <= LISTED_PROBLEMS:
        return lines
    return [*lines[:LISTED_PROBLEMS], f"and {len(lines) - LISTED_PROBLEMS:,} more; `indexer status --all` lists them."]


def video_lines(connection: Connection) -> list[str]:
    states = sorted(queries.videos_by_state(connection).items())
    lines = [f"{state:<14}{count:>7,}  {clock(duration_ms):>11}" for state, (count, duration_ms) in states]
    for reason, count in outdated_by_reason(connection).items():
        lines.append(f"To be indexed again: {counted(count, 'video')} ({reason}).")
    return lines or ["None yet. `indexer index FOLDER` adds some."]


def recipe_lines(connection: Connection) -> list[str]:
    lines = []
    for row in queries.recipes(connection):
        line = f"{row.recipe}: model {row.model}, {row.fps} frames a second; "
        line += f"{counted(row.indexed_videos, 'video')} indexed, {row.live_videos:,} live"
        if row.promoted:
            line += " (promoted)"
        if older := [stage for stage, version in STAGE_VERSIONS.items() if row.methods.get(stage, 0) < version]:
            line += f"; older methods: {', '.join(older)}"
        lines.append(line)
    return lines


def instrument_lines(connection: Connection) -> list[str]:
    totals = queries.usage_totals(connection)
    lines = [
        f"{row.instrument:<14}{clock(row.total_ms):>11} in {counted(row.operations, 'operation')}"
        for row in totals
        if row.operations
    ]
    if totals:
        share = sum(row.share for row in totals if row.instrument == OTHER)
        lines.append(f"{share:.0%} of instances are Other: an instrument that the model could not name.")
    known = queries.instruments(connection)
    unknown = [name for name, is_known in known.items() if not is_known]
    if unknown and any(known.values()):
        lines.append(f"The live model cannot recognise: {', '.join(unknown)}.")
    return lines


def teaching_lines(connection: Connection) -> list[str]:
    teaching = queries.current_teaching(connection)
    if teaching is None:
        return []
    from indexer.jobs.teaching_report import TaughtName  # it is slow to load

    names = [str(TaughtName(*row)) for row in queries.taught_names(connection).values()]
    return [f"The names reflect teaching {teaching}.", *names]
