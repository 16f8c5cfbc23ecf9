import pytest

from game.path.formats import parse_board
from tests.support import run_here


@pytest.mark.parametrize(
    "text",
    [
        "#...\n..#.",
        "\n #... \r\n\r\n..#.\r\n",
        "# . . .\n. . # .",
        '{"#...", "..#."}',
        '{ "#...",\r\n  "..#." }\n',
        "4\n1,2\n0 0\n",
        "4\r0\t0\r\r1 , 2\r0,0",
    ],
)
def test_every_form_of_file_gives_the_same_board(text):
    assert parse_board(text) == (4, [0, 1], [0, 2])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("#.\n.#", "no path"),
        ("#.\n#.", "no path"),
        ("#..\n..", "differ in length"),
        ("#..", "2 rows"),
        ("#..\n\n.o.", "line 3: expected `.` or `#`, but found 'o'"),
        ('{"#..", "..."', "two quoted rows"),
        ('{"", ""}', "width must be"),
        ("4\n2,1", "off the board"),
        ("4\n0,4", "off the board"),
        ("4\n0,-1", "off the board"),
        ("4\n0,1\n\n0,1,2", "line 4: expected a black cell"),
        ("4\n0\n1", "line 2: expected a black cell"),
        ("4 0,1", "line 1: expected the width"),
        ("1000000000000000001", "width must be"),
    ],
)
def test_a_bad_board_gets_a_clear_error(save, text, cause):
    code, message = run_here("path", "judge", "--file", save(text, "board.txt"))
    assert (code, cause in message) == (2, True), message
