// The solution's heap.
//
// The C library's allocator leaves traces of freed blocks, which would keep equal states apart. This one hands out the
// lowest free block of each size and wipes what it takes back, so its bytes depend only on the blocks in use.

#pragma once

#include <bit>
#include <cerrno>

#include "arena.h"

namespace {

// The heap has a region for each block size, and then one for these books.
constexpr size_t SMALLEST = 16, SIZES = HEAP / REGION - 1, WORDS = 1 << 18;

struct Books {
    size_t bytes_in_use, first_word_with_room[SIZES];
    uint64_t in_use[WORDS][SIZES];
};

Books& books() { return *reinterpret_cast<Books*>(arena->heap + SIZES * REGION); }

void* take(size_t bytes) {
    set_up_arena();
    if (bytes > REGION) return errno = ENOMEM, nullptr;
    size_t size = std::bit_ceil(std::max(bytes, SMALLEST)), kind = std::countr_zero(size / SMALLEST);
    size_t& word = books().first_word_with_room[kind];
    size_t index = word < WORDS ? 64 * word + std::countr_one(books().in_use[word][kind]) : REGION;
    if (index >= REGION / size || books().bytes_in_use + size > arena->heap_limit) return errno = ENOMEM, nullptr;
    books().bytes_in_use += size;
    books().in_use[word][kind] |= uint64_t{1} << index % 64;
    while (word < WORDS && !~books().in_use[word][kind]) word++;
    return arena->heap + kind * REGION + index * size;
}

size_t size_of(void* block) { return block ? SMALLEST << (static_cast<char*>(block) - arena->heap) / REGION : 0; }

void give_back(void* block) {
    if (!block) return;
    size_t offset = static_cast<char*>(block) - arena->heap, kind = offset / REGION;
    if (kind >= SIZES) abort();
    size_t size = size_of(block), index = offset % REGION / size;
    uint64_t &word = books().in_use[index / 64][kind], bit = uint64_t{1} << index % 64;
    if (offset % size || !(word & bit)) abort();
    word ^= bit;
    books().bytes_in_use -= size;
    books().first_word_with_room[kind] = std::min(books().first_word_with_room[kind], index / 64);
    memset(block, arena->heap_junk, size);
    asm volatile("" ::: "memory");  // The compiler may not drop that as a store to a dead block.
}

}  // namespace

// The functions that the GNU C library's manual lists under "Replacing malloc".
extern "C" {
void* malloc(size_t bytes) noexcept { return take(bytes); }
void free(void* block) noexcept { give_back(block); }
void* calloc(size_t count, size_t each) noexcept {
    size_t bytes;
    void* block = take(__builtin_mul_overflow(count, each, &bytes) ? SIZE_MAX : bytes);
    return block ? memset(block, 0, bytes) : block;
}
void* realloc(void* old, size_t bytes) noexcept {
    void* block = take(bytes);
    if (block && old) memcpy(block, old, std::min(bytes, size_of(old))), give_back(old);
    return block;
}
void* aligned_alloc(size_t alignment, size_t bytes) noexcept { return take(std::max(alignment, bytes)); }
void* memalign(size_t alignment, size_t bytes) noexcept { return aligned_alloc(alignment, bytes); }
int posix_memalign(void** block, size_t alignment, size_t bytes) noexcept {
    return (*block = aligned_alloc(alignment, bytes)) ? 0 : ENOMEM;
}
size_t malloc_usable_size(void* block) noexcept { return size_of(block); }
}
