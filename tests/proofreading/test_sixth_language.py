import ast
import shutil
import subprocess
import sys

from stetline_resources import resource

ITALIAN = """name: Italian
common: il, la, di, del, della, che, per, è, al
clause: articolo N, art. N=articolo N
paragraph: comma N
of: del, della
source: codice, legge
naming: di seguito
role: Venditore, Acquirente, Locatore
before subject: Il
decimal mark: comma
number: due=2, tre=3, cinque=5
times: cento=100, mila=1000
money: euro=€
"""
CONTRATTO = """Rossi S.r.l. (di seguito “Venditore”) e Bianchi S.p.A. (di seguito “Acquirente”)
Articolo 1 - Oggetto
Il Venditore vende la macchina (di seguito “Bene”) per 3.500,00 euro (duemilacinquecento euro).
Articolo 2 - Garanzia
(1) Vale l'art. 14 del codice civile per l'Acquirente.
(2) Il Locatore rispetta l'articolo 2, comma 1 e l'articolo 2, comma 5.
Articolo 4 - Foro
"""
WITH_FOLDER = """
import pathlib, sys, stetline_resources as resources
shipped, folder = resources.resource, pathlib.Path(sys.argv[1])
resources.resource = lambda *parts: folder if parts == ("languages",) else shipped(*parts)
import stetline
print(ascii([(each.rule, each.clause) for each in stetline.proofread(sys.argv[2])]))
"""


def test_a_sixth_language_is_one_file(tmp_path):
    folder = shutil.copytree(resource("languages"), tmp_path / "languages")
    (folder / "it.txt").write_text(ITALIAN, encoding="utf-8")
    contract = tmp_path / "contratto.txt"
    contract.write_text(CONTRATTO, encoding="utf-8")
    command = [sys.executable, "-c", WITH_FOLDER, folder, contract]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert ast.literal_eval(printed) == [
        ("unused-term", "Articolo 1"),
        ("amount-mismatch", "Articolo 1"),
        ("party-label", "Articolo 2(2)"),
        ("broken-reference", "Articolo 2(2)"),
        ("numbering", "Articolo 4"),
    ]
