"""Usage: validate.py SCHEMA FILE...   Prints a line for each YAML file that the JSON Schema rejects."""

import json
import sys
from pathlib import Path

import yaml
from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match


class Loader(yaml.SafeLoader):
    """Leaves `<<` as a key, as an editor may, so that the schema has to allow for it."""

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        for key, _ in node.value:
            key.tag = "tag:yaml.org,2002:str"


def main(schema_file: str, *files: str) -> int:
    schema = json.loads(Path(schema_file).read_bytes())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    status = 0
    for file in files:
        if error := best_match(validator.iter_errors(yaml.load(Path(file).read_bytes(), Loader))):
            print(f"{file}: {'/'.join(map(str, error.absolute_path))}: {error.message}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
