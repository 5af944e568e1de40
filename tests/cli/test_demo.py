from click.testing import CliRunner

from looptree.cli import main


def test_demo_shows_nests_and_checks_answers():
    result = CliRunner().invoke(main, ["demo"])
    assert result.exit_code == 0
    assert "matmul: after" in result.output and result.output.count("identical") == 3
