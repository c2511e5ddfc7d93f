"""Tries the schemas in a validator, and in the language server of Even Better TOML.

Needs taplo on PATH, and the Python package jsonschema.
"""

import json
import subprocess
import threading
import tomllib

import jsonschema
from support import BINARY, PROJECT, DeskTest

# With no catalogs, Taplo asks nothing of the network.
SETTINGS = {"schema": {"enabled": True, "catalogs": []}}


class Editor:
    """Speaks to Taplo as an editor does."""

    def __init__(self, server):
        self.server = server
        self.ask("initialize", {"capabilities": {"workspace": {"configuration": True}}})
        self.send(method="initialized", params={})
        self.wait_for(lambda message: message.get("method") == "workspace/configuration")

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, is_wanted):
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            if message.get("method") == "workspace/configuration":
                self.send(id=message["id"], result=[SETTINGS for _ in message["params"]["items"]])
            if is_wanted(message):
                return message
        raise AssertionError("Taplo stopped without an answer")

    def ask(self, method, params):
        self.send(id=1, method=method, params=params)
        return self.wait_for(lambda message: "method" not in message)["result"]

    def open(self, path, text):
        document = {"uri": path.as_uri(), "languageId": "toml", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        self.wait_for(lambda message: message.get("params", {}).get("uri") == path.as_uri())

    def ask_at(self, method, path, text):
        """Opens the text, and asks about the place of the `|` in it."""
        self.open(path, text.replace("|", ""))
        lines = text.split("|")[0].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return self.ask(method, {"textDocument": {"uri": path.as_uri()}, "position": position})


class Schemas(DeskTest):
    def validator(self, *system):
        schema = json.loads(self.call(BINARY, "schema", *system))
        jsonschema.Draft7Validator.check_schema(schema)
        return jsonschema.Draft7Validator(schema)

    def editor(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        server = self.enterContext(subprocess.Popen(["taplo", "lsp", "stdio"], cwd=self.desk, **pipes))
        self.addCleanup(server.kill)
        # A server that never answers fails the test instead of hanging it.
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return Editor(server)

    def test_scenarios_validate_and_mistakes_do_not(self):
        general = self.validator()
        own = {system: self.validator(system) for system in general.schema["properties"]["system"]["enum"]}
        for system in own:
            self.call(BINARY, "new", system)
        for path in [*PROJECT.glob("scenarios/*.toml"), *PROJECT.glob("tests/*/*.toml"), *self.desk.glob("*.toml")]:
            with self.subTest(path.name):
                scenario = tomllib.loads(path.read_text("utf-8"))
                general.validate(scenario)
                own[scenario["system"]].validate(scenario)
        for mistake in ["caster.staf_pow = 1", "caster.pa = 1", "spell.effect = 'cuer'", "chart = [{ kind = 'pie' }]"]:
            for validator in [general, own["chant"]]:
                self.assertFalse(validator.is_valid(tomllib.loads(f"system = 'chant'\n{mistake}")), mistake)
        self.assertFalse(own["chant"].is_valid({"system": "hott"}))

    def test_taplo_offers_keys_and_choices(self):
        editor = self.editor()
        cases = [
            ("chant", "[caster]\nst|", "staff_pow"),
            ("chant", "[[caster]]\nst|", "staff_pow"),
            ("chant", "[spell]\neffect = |", '"reduce-undead"'),
            ("chant", "[[target.undead]]\nco|", "count"),
            ("chant", "[[variant]]\n[variant.rules]\nre|", "reduction"),
            ("chant", "[[chart]]\nkind = |", '"heatmap"'),
            ("plausible", "[rules]\nco|", "collapse_at_zero"),
            ("hott", "[caster]\nclass = |", '"magus"'),
            ("dance", "[caster]\nna|", "name"),
            ("smith", "[spell]\ntr|", "tries"),
            ("sorcery", "[spell]\ndu|", "duration"),
            ("custom", "[[rules.outcome]]\nwh|", "when"),
        ]
        for number, (system, typed, hint) in enumerate(cases):
            with self.subTest(system=system, typed=typed):
                self.call(BINARY, "schema", system, "--out", f"{system}.schema.json")
                text = f'#:schema ./{system}.schema.json\nsystem = "{system}"\n{typed}\n'
                offers = editor.ask_at("textDocument/completion", self.desk / f"{number}.toml", text)
                self.assertIn(hint, [offer["label"] for offer in offers or []])

    def test_taplo_explains_a_key_and_marks_a_misspelt_one(self):
        editor = self.editor()
        self.call(BINARY, "schema", "plausible", "--out", "p.json")
        start = '#:schema ./p.json\nsystem = "plausible"\n[caster]\n'
        hover = editor.ask_at("textDocument/hover", self.desk / "a.toml", start + "p|a = 4\n")
        self.assertIn("power ability", hover["contents"]["value"])
        editor.open(self.desk / "b.toml", start + "pa = 4\n[spell]\ndise = 2\n")
        marked = editor.wait_for(lambda message: message.get("params", {}).get("diagnostics"))
        self.assertIn("dise", marked["params"]["diagnostics"][0]["message"])
