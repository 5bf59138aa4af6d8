// For a solution that replaces some of these. The standard has the rest call the ones that it
// replaces, and AddressSanitizer's own do not.
#include <cstdlib>

#define DEFAULT __attribute__((weak))
DEFAULT void *operator new(std::size_t size) { return std::malloc(size); }
DEFAULT void *operator new[](std::size_t size) { return operator new(size); }
DEFAULT void operator delete(void *memory) noexcept { std::free(memory); }
DEFAULT void operator delete[](void *memory) noexcept { operator delete(memory); }
DEFAULT void operator delete(void *memory, std::size_t) noexcept { operator delete(memory); }
DEFAULT void operator delete[](void *memory, std::size_t) noexcept { operator delete[](memory); }
namespace std { struct nothrow_t; }
DEFAULT void *operator new(std::size_t size, const std::nothrow_t &) noexcept { return operator new(size); }
DEFAULT void *operator new[](std::size_t size, const std::nothrow_t &) noexcept { return operator new[](size); }
