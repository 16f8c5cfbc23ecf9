#include <vector>
std::vector<std::pair<int, int>> quarter[4];

void init(int N, int M) {
    for (int c = 0; c < M; c++)
        for (int r = 0; r < N; r++) quarter[(r < N / 2) * 2 + (c < M / 2)].push_back({2 * r, 2 * c});
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    auto& own = quarter[!TL ? 0 : !TR ? 1 : !BL ? 2 : 3];
    auto move = own.back();
    own.pop_back();
    return move;
}
