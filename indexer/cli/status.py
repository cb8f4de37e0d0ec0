"""What `indexer status` prints."""

from indexer.cli.terminal import counted
from indexer.context import Context
from indexer.db import queries
from indexer.detection.model_folder import read_spec
from indexer.exports.tables import printable
from indexer.structures.clock import clock
from indexer.structures.names import OTHER
from indexer.utils.packaged import DEFAULT_MODEL

LISTED_PROBLEMS = 20


def section(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}", *(f"  {printable(line)}" for line in lines), sep="\n")


def print_status(context: Context, *, everything: bool) -> None:
    database = context.database
    print("Database:", f"private, in {context.home}" if database.is_private else database.url.set(query={}))
    with database.transaction() as connection:
        states = queries.videos_by_state(connection)
        lines = [
            f"{state:<14}{count:>7,}  {clock(duration_ms):>11}"
            for state, (count, duration_ms) in sorted(states.items())
        ]
        section("Videos", lines or ["None yet. `indexer index FOLDER` adds some."])

        recipes = queries.recipes(connection)
        lines = [
            f"{row.recipe}: model {row.model}, {row.fps} frames a second; "
            f"{counted(row.indexed_videos, 'video')} indexed, {row.live_videos:,} live{' (promoted)' * row.promoted}"
            for row in recipes
        ]
        packaged = read_spec(DEFAULT_MODEL).name
        if recipes and all(row.model != packaged for row in recipes):
            lines.append(f'This release brings the model {packaged}. To try it, set recipe.model = "{packaged}".')
        section("Recipes", lines)

        totals = queries.usage_totals(connection)
        lines = [
            f"{row.instrument:<14}{clock(row.total_ms):>11} in {counted(row.operations, 'operation')}"
            for row in totals
            if row.operations
        ]
        if totals:
            share = sum(row.share for row in totals if row.instrument == OTHER)
            lines.append(f"{share:.0%} of instances are Other: an instrument that the model could not name.")
        if recipes and (unknown := [name for name, known in queries.instruments(connection).items() if not known]):
            lines.append(f"The live model cannot recognise: {', '.join(unknown)}.")
        section("Instruments in use", lines)

        problems = queries.problems(connection)
        lines = [f"{row.name}: {row.problem}" for row in (problems if everything else problems[:LISTED_PROBLEMS])]
        if more := len(problems) - len(lines):
            lines.append(f"and {more:,} more; `indexer status --all` lists them.")
        section("Problems", lines)
