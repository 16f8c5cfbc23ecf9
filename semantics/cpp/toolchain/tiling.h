#pragma once

#include <utility>

void init(int N, int M);
std::pair<int, int> receive_block(int TL, int TR, int BL, int BR);
