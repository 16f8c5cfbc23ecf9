// The solution's heap and stack, in one arena at a fixed address.
//
// The C library's allocator leaves traces of freed blocks, which would keep equal states apart. This one hands out the
// lowest free block of each size and wipes what it takes back, so its bytes depend only on the blocks in use.

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace heap {

constexpr size_t REGION = size_t{1} << 30, SMALLEST = 16, SIZES = 27, WORDS = 1 << 18;

// A region for each block size, one for these books, and one for the stack.
constexpr size_t ARENA = (SIZES + 2) * REGION, GUARD = 64 << 20, STACK = REGION - GUARD;

struct Books {
    size_t bytes_in_use, first_word_with_room[SIZES];
    uint64_t in_use[WORDS][SIZES];
};

inline char* arena;
inline size_t limit = SIZE_MAX;
inline int junk;  // What unset memory holds: zero, except in the layouts that look for a dependence on it.

inline Books& books() { return *reinterpret_cast<Books*>(arena + SIZES * REGION); }
inline char* stack_top() { return arena + ARENA; }
inline char* stack_bottom() { return stack_top() - STACK; }

// The C library allocates before any code of ours runs, so the first allocation sets the arena up.
inline void set_up() {
    if (arena) return;
    size_t layout = getenv("LAYOUT") ? atoi(getenv("LAYOUT")) : 0;
    junk = 0x55 * layout & 0xff;
    void* wanted = reinterpret_cast<void*>(64 * REGION + layout * (ARENA + (17 << 16)));
    arena = static_cast<char*>(
        mmap(wanted, ARENA, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (arena != MAP_FAILED) mprotect(stack_bottom() - GUARD, GUARD, PROT_NONE);
}

inline void* take(size_t bytes) {
    set_up();
    if (bytes > REGION || arena == MAP_FAILED) return errno = ENOMEM, nullptr;
    size_t size = std::bit_ceil(std::max(bytes, SMALLEST)), kind = std::countr_zero(size / SMALLEST);
    size_t& word = books().first_word_with_room[kind];
    size_t index = word < WORDS ? 64 * word + std::countr_one(books().in_use[word][kind]) : REGION;
    if (index >= REGION / size || books().bytes_in_use + size > limit) return errno = ENOMEM, nullptr;
    books().bytes_in_use += size;
    books().in_use[word][kind] |= uint64_t{1} << index % 64;
    while (word < WORDS && !~books().in_use[word][kind]) word++;
    char* block = arena + kind * REGION + index * size;
    return junk ? memset(block, junk, size) : block;
}

inline size_t size_of(void* block) { return block ? SMALLEST << (static_cast<char*>(block) - arena) / REGION : 0; }

inline void give_back(void* block) {
    if (!block) return;
    size_t offset = static_cast<char*>(block) - arena, kind = offset / REGION;
    if (kind >= SIZES) abort();
    size_t size = size_of(block), index = offset % REGION / size;
    uint64_t &word = books().in_use[index / 64][kind], bit = uint64_t{1} << index % 64;
    if (offset % size || !(word & bit)) abort();
    word ^= bit;
    books().bytes_in_use -= size;
    books().first_word_with_room[kind] = std::min(books().first_word_with_room[kind], index / 64);
    explicit_bzero(block, size);
}

}  // namespace heap

// The functions that the GNU C library's manual lists under "Replacing malloc".
extern "C" {
void* malloc(size_t bytes) noexcept { return heap::take(bytes); }
void free(void* block) noexcept { heap::give_back(block); }
void* calloc(size_t count, size_t each) noexcept {
    size_t bytes;
    void* block = heap::take(__builtin_mul_overflow(count, each, &bytes) ? SIZE_MAX : bytes);
    return block && heap::junk ? memset(block, 0, bytes) : block;
}
void* realloc(void* old, size_t bytes) noexcept {
    void* block = heap::take(bytes);
    if (block && old) memcpy(block, old, std::min(bytes, heap::size_of(old))), heap::give_back(old);
    return block;
}
void* aligned_alloc(size_t alignment, size_t bytes) noexcept { return heap::take(std::max(alignment, bytes)); }
void* memalign(size_t alignment, size_t bytes) noexcept { return aligned_alloc(alignment, bytes); }
int posix_memalign(void** block, size_t alignment, size_t bytes) noexcept {
    return (*block = aligned_alloc(alignment, bytes)) ? 0 : ENOMEM;
}
size_t malloc_usable_size(void* block) noexcept { return heap::size_of(block); }
}
