// Right. Each gap between black cells is a game of its own, and a table holds its Grundy number.
// As at the contest, it takes the board by reference, prints, and has a `main` for its author's tests.
#include <cstdio>
#include <string>
#include <vector>
using namespace std;

int value[1001][3][3];  // By length, and the row of the black cell on each side; 2 is the board's edge.

class PathGame {
public:
    string judge(vector<string>& board) {
        int width = board[0].size(), total = 0, start = 0, left = 2;
        for (int length = 1; length <= width; length++)
            for (int a = 0; a < 3; a++)
                for (int b = 0; b < 3; b++) {
                    vector<char> seen(2 * length + 2);
                    for (int x = 0; x < length; x++)
                        for (int row = 0; row < 2; row++) {
                            if ((x == 0 && a == 1 - row) || (x == length - 1 && b == 1 - row)) continue;
                            size_t next = value[x][a][row] ^ value[length - 1 - x][row][b];
                            if (next < seen.size()) seen[next] = true;
                        }
                    while (seen[value[length][a][b]]) value[length][a][b]++;
                }
        for (int x = 0; x <= width; x++) {
            int row = x == width ? 2 : board[0][x] == '#' ? 0 : board[1][x] == '#' ? 1 : -1;
            if (row < 0) continue;
            total ^= value[x - start][left][row];
            start = x + 1, left = row;
        }
        printf("xor = %d\n", total);
        return total ? "Snuke" : "Sothe";
    }
};

int main() {
    vector<string> board = {"#..", "..."};
    puts(PathGame().judge(board).c_str());
}
