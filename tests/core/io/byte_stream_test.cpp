#include "alhena/core/io/bytes/byte_stream.hpp"

#include <gmock/gmock.h>

#include <random>

#include "alhena/core/base/error.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using detail::ByteStream;
using Ending = ByteStream::Ending;
using testing::HasSubstr;

// Long enough to span several input windows and bzip2 blocks when compressed.
std::string numbers(int count) {
  std::mt19937 random(count);
  std::string text;
  for (int i = 0; i < count; ++i) text += std::to_string(random()) + '\n';
  return text;
}

std::string drain(ByteStream& stream, std::size_t step = 4099) {
  std::string all;
  std::string buffer(step, ' ');
  while (const std::size_t count = stream.read(buffer)) all.append(buffer, 0, count);
  return all;
}

class Codec : public testing::TestWithParam<const char*> {
 protected:
  std::string compress(const std::string& text) {
    const Outcome outcome = run({GetParam(), "-1", "-c", scratch_.write("plain", text)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
  ByteStream open(const std::string& bytes) { return ByteStream(scratch_.write("no-extension", bytes)); }

  Scratch scratch_;
  std::string text_ = numbers(70'000);
};

TEST_P(Codec, JoinsMembersEvenEmptyOnes) {
  ByteStream stream = open(compress(text_) + compress("") + compress("end"));
  EXPECT_TRUE(stream.is_compressed());
  EXPECT_TRUE(drain(stream) == text_ + "end");
  EXPECT_EQ(stream.ending(), Ending::clean);

  ByteStream empty = open(compress(""));
  EXPECT_EQ(drain(empty), "");
  EXPECT_EQ(empty.ending(), Ending::clean);
}

TEST_P(Codec, GivesTheStartOfACutFileAndSaysThatItIsCut) {
  const std::string whole = compress(text_);
  for (const std::size_t size : {std::size_t{11}, whole.size() * 3 / 4, whole.size() - 1}) {
    ByteStream stream = open(whole.substr(0, size));
    const std::string start = drain(stream);
    EXPECT_TRUE(text_.starts_with(start));
    EXPECT_GE(start.size(), size > 11 ? text_.size() / 2 : 0);
    EXPECT_EQ(stream.ending(), Ending::truncated) << size;
    EXPECT_THAT(stream.damage(), HasSubstr("cut short at byte " + std::to_string(size)));
  }
}

TEST_P(Codec, GivesAllThatItsOwnProgramRecoversAtAnyCut) {
  for (const auto& [text, cuts, step] : {std::tuple(numbers(20), 40, 7), std::tuple(text_, 4, 4099)}) {
    const std::string whole = compress(text);
    for (std::size_t size = 10; size < whole.size(); size += whole.size() / cuts) {
      const std::string path = scratch_.write("cut", whole.substr(0, size));
      ByteStream stream(path);
      EXPECT_TRUE(drain(stream, step).starts_with(run({GetParam(), "-dc", path}).out)) << size;
      EXPECT_EQ(stream.ending(), Ending::truncated) << size;
    }
  }
}

TEST_P(Codec, LosesNothingWhenOnlyItsLastByteIsCut) {
  for (const std::string& text : {numbers(20), text_}) {
    const std::string whole = compress(text);
    ByteStream stream = open(whole.substr(0, whole.size() - 1));
    EXPECT_TRUE(drain(stream) == text);
  }
}

TEST_P(Codec, NoticesAFlippedBit) {
  std::string bytes = compress(text_);
  bytes[bytes.size() / 2] ^= 4;
  ByteStream stream = open(bytes);
  drain(stream);
  EXPECT_EQ(stream.ending(), Ending::corrupt);
}

INSTANTIATE_TEST_SUITE_P(ByteStream, Codec, testing::Values("gzip", "xz", "zstd", "bzip2"));

TEST(ByteStream, AcceptsPaddingAfterGzipButNothingElse) {
  const Scratch scratch;
  const std::string member = run({"gzip", "-c", scratch.write("plain", "ab")}).out;
  // The padding puts the second header across the edge of the input window.
  ByteStream padded(scratch.write("padded", member + std::string((1 << 18) - member.size() - 12, '\0') + member));
  EXPECT_EQ(drain(padded), "abab");
  EXPECT_EQ(padded.ending(), Ending::clean);

  ByteStream followed(scratch.write("followed", member + "<html>"));
  EXPECT_EQ(drain(followed), "ab");
  EXPECT_THAT(followed.damage(), HasSubstr("other data"));
}

TEST(ByteStream, PassesPlainFilesThrough) {
  const Scratch scratch;
  for (const std::string& text : {std::string(), std::string("BZh9 is a label\n"), numbers(50'000)}) {
    ByteStream stream(scratch.write("plain.gz", text));
    EXPECT_FALSE(stream.is_compressed());
    EXPECT_TRUE(drain(stream) == text);
    EXPECT_EQ(stream.ending(), Ending::clean);
  }
}

TEST(ByteStream, NamesWhatItCannotRead) {
  const Scratch scratch;
  for (const std::string& path : {scratch.path("missing"), scratch.folder().string()}) {
    EXPECT_THAT([&] { const ByteStream stream(path); }, testing::ThrowsMessage<Error>(HasSubstr(path)));
  }
}

}  // namespace
}  // namespace alhena::test
