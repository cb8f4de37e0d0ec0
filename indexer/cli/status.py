"""What `indexer status` prints."""

from datetime import datetime

from indexer.context import Context
from indexer.db import annotations, queries
from indexer.exports.tables import printable
from indexer.jobs.status import JobStatus, RecipeStatus, Status, read_status
from indexer.structures.clock import clock
from indexer.utils.wording import counted

LISTED_PROBLEMS = 20


def print_json(context: Context) -> None:
    with context.database.transaction() as connection:
        print(read_status(connection).model_dump_json(indent=2))


def print_status(context: Context, *, everything: bool) -> None:
    database = context.database
    print("Database:", f"private, in {context.home}" if database.is_private else database.url.set(query={}))
    with database.transaction() as connection:
        status = read_status(connection)
        paths = queries.paths_by_id(connection, [item.file_id for item in status.problems])
    print_section("Videos", video_lines(status))
    print_section("Last night", job_lines(status.night))
    print_section("Last backup", job_lines(status.backup))
    print_section("Recipes", [recipe_line(recipe) for recipe in status.recipes])
    print_section("Upgrades", status.upgrades)
    print_section("Instruments in use", instrument_lines(status))
    print_section("Teaching", teaching_lines(status))
    problems = problem_lines(status, paths)
    print_section("Problems", problems if everything else shortened(problems))
    if attention := [str(annotations.Attention(**item)) for item in status.needs_attention]:
        listed = attention if everything else shortened(attention)
        print_section("Needs attention", [*listed, annotations.ATTENTION_ADVICE])


def print_section(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}", *(f"  {printable(line)}" for line in lines), sep="\n")


def shortened(lines: list[str]) -> list[str]:
    if len(lines) <= LISTED_PROBLEMS:
        return lines
    return [*lines[:LISTED_PROBLEMS], f"and {len(lines) - LISTED_PROBLEMS:,} more; `indexer status --all` lists them."]


def video_lines(status: Status) -> list[str]:
    states = sorted(status.videos.items())
    lines = [f"{state:<14}{item.count:>7,}  {clock(item.duration_ms):>11}" for state, item in states if item.count]
    for reason, count in status.outdated.items():
        lines.append(f"To be indexed again: {counted(count, 'video')} ({reason}).")
    return lines or ["None yet. `indexer index FOLDER` adds some."]


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def job_lines(job: JobStatus) -> list[str]:
    if job.started_at is None:
        return []
    ending = f"{job.result} at {local_time(job.finished_at)}" if job.finished_at else "has not finished"
    lines = [f"It started at {local_time(job.started_at)}, and {ending}."]
    if job.planned_videos is not None:
        lines.append(f"Indexed {job.indexed_videos:,} of {counted(job.planned_videos, 'video')}.")
    if job.result != "succeeded" and job.last_success_at:
        lines.append(f"The last success was at {local_time(job.last_success_at)}.")
    return lines


def recipe_line(recipe: RecipeStatus) -> str:
    line = f"{recipe.recipe}: model {recipe.model}, {recipe.fps} frames a second; "
    line += f"{counted(recipe.indexed_videos, 'video')} indexed, {recipe.live_videos:,} live"
    if recipe.promoted:
        line += " (promoted)"
    if recipe.older_methods:
        line += f"; older methods: {', '.join(recipe.older_methods)}"
    return line


def instrument_lines(status: Status) -> list[str]:
    lines = [
        f"{item.instrument:<14}{clock(item.total_ms):>11} in {counted(item.operations, 'operation')}"
        for item in status.usage
    ]
    if status.other_share is not None:
        lines.append(f"{status.other_share:.0%} of instances are Other: an instrument that the model could not name.")
    if status.unrecognisable:
        lines.append(f"The live model cannot recognise: {', '.join(status.unrecognisable)}.")
    return lines


def teaching_lines(status: Status) -> list[str]:
    if status.teaching is None:
        return []
    from indexer.jobs.teaching_report import TaughtName  # it is slow to load

    names = [str(TaughtName(**row)) for row in status.taught_names]
    return [f"The names reflect teaching {status.teaching}.", *names]


def problem_lines(status: Status, paths: dict[int, str]) -> list[str]:
    lines = []
    for item in status.problems:
        name = f"file {item.file_id}" + (f", video {item.video_id}" if item.video_id else "")
        if item.file_id in paths:
            name = f"{paths[item.file_id]} ({name})"
        lines.append(f"{name}: {item.problem}")
    return lines
