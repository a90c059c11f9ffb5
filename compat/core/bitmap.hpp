// Gemini's set of vertices.
#pragma once

#include <stddef.h>

#include <algorithm>
#include <utility>

// Where bit `index` lies in a Bitmap's data.
#define WORD_OFFSET(index) ((index) >> 6)
#define BIT_OFFSET(index) ((index)&63)

class Bitmap {
 public:
  size_t size = 0;
  unsigned long* data = nullptr;  // WORD_OFFSET(size) + 1 words, from new[]

  Bitmap() = default;
  Bitmap(size_t bits) : size(bits), data(new unsigned long[WORD_OFFSET(bits) + 1]()) {}
  Bitmap(const Bitmap& other) : Bitmap(other.size) { std::copy_n(other.data, other.words(), data); }
  Bitmap& operator=(Bitmap other) {
    std::swap(size, other.size);
    std::swap(data, other.data);
    return *this;
  }
  ~Bitmap() { delete[] data; }

  void clear() { std::fill_n(data, words(), 0UL); }

  void fill() {
    std::fill_n(data, words(), ~0UL);
    if (data != nullptr) data[WORD_OFFSET(size)] = mask(size) - 1;
  }

  // Not 0 if the bit is set.
  unsigned long get_bit(size_t index) const { return data[WORD_OFFSET(index)] & mask(index); }

  // Atomic. Looking first spares a word that many threads hit from moving between their caches.
  void set_bit(size_t index) {
    unsigned long* const word = data + WORD_OFFSET(index);
    if ((__atomic_load_n(word, __ATOMIC_RELAXED) & mask(index)) == 0) __sync_fetch_and_or(word, mask(index));
  }

 private:
  static unsigned long mask(size_t index) { return 1UL << BIT_OFFSET(index); }
  size_t words() const { return data == nullptr ? 0 : WORD_OFFSET(size) + 1; }
};

using VertexSubset = Bitmap;
