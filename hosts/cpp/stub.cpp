// As little as a judge's grader could be. It is only linked, and never run.

#include <cstdio>

#include "tiling.h"

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) == 2) init(n, m);
    std::printf("%d\n", receive_block(0, 0, 0, 0).first);
}
