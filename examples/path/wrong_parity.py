"""Wrong: it counts the cells that a shortest path leaves over, as if the players could not make the path longer."""


class PathGame:
    def judge(self, board):
        rows = [0 if top == "#" else 1 for top, bottom in zip(*board, strict=True) if "#" in (top, bottom)]
        turns = sum(rows[i] != rows[i + 1] for i in range(len(rows) - 1))
        spare = len(board[0]) - len(rows) - turns
        return "Snuke" if spare % 2 else "Sothe"


if __name__ == "__main__":
    print(PathGame().judge(("#..", "...")))
