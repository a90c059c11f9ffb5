"""Monthly graphs, made from events as a user would make them."""

from pathlib import Path

from programs import run


def make_months(folder: Path, months: dict[str, list[tuple[str, str, int]]], *options: str) -> Path:
    """Each event is an issue that a login opens in a repository, which has a name and an id."""
    log = "created_at,actor_login,repo_name,repo_id,type,action\n"
    for month, events in months.items():
        for minute, (login, name, number) in enumerate(events):
            log += f"{month}-15T00:{minute:02}:00Z,{login},{name},{number},IssuesEvent,opened\n"
    (folder / "log.csv").write_text(log)
    run("preprocess/github", folder / "log.csv", "--split=month", f"--output={folder}/months", *options)
    return folder / "months"
