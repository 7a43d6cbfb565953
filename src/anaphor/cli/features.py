"""The `anaphor features` command."""

import json

from anaphor.cli import options


def features(model: options.Model = "default", as_json: options.Json = False) -> None:
    """List what a model's linker looks at: its hard constraints, and the features that it weighs."""
    from anaphor.models.folder import open_model, system_of

    system = system_of(open_model(model).rankers)
    used = dict.fromkeys((*system.constraints, *system.link_features, *system.new_features))
    rows = [
        {"name": own.name, "group": own.group, "description": own.description, "hard": own in system.constraints}
        for own in used
    ]
    if as_json:
        print(json.dumps(rows))
        return
    width = max(len(own.name) for own in used)
    for row in sorted(rows, key=lambda row: str(row["group"])):
        print(f"{row['group']:<10} {row['name']:<{width}} {'hard' if row['hard'] else 'soft'}  {row['description']}")
