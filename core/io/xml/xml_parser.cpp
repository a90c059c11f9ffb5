#include "alhena/core/io/xml/xml_parser.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <exception>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {
namespace {

// Expat keeps a whole tag or comment, and the names of all open elements.
constexpr std::size_t kLongestTag = std::size_t{1} << 23;
constexpr std::size_t kLongestName = 1024;
constexpr int kDeepest = 1024;
constexpr std::size_t kFedBytes = std::size_t{1} << 20;

std::string_view remedy_for(XML_Error code) {
  switch (code) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR:
    case XML_ERROR_UNCLOSED_CDATA_SECTION: return "Is it cut short?";
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING: return "Save it as UTF-8, with encoding=\"UTF-8\" in its first line";
    case XML_ERROR_INVALID_TOKEN: return "Is there a bare & or <, or text that is not in the file's encoding?";
    case XML_ERROR_MISPLACED_XML_PI: return "Remove what comes before <?xml";
    case XML_ERROR_NO_MEMORY: return "Use a host with more memory";
    default: return "Correct it, or export the graph again";
  }
}

}  // namespace

std::optional<std::string_view> XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (pair[0] == attribute) return pair[1];
  }
  return std::nullopt;
}

struct XmlParser::State {
  // An exception may not cross Expat's C frames, so it waits for `parse`.
  template <auto kMember, class... Arguments>
  static void call(void* client, Arguments... arguments) {
    State& self = *static_cast<State*>(client);
    if (self.failure) return;
    try {
      try {
        (self.*kMember)(arguments...);
      } catch (const RowError& error) {
        self.fail(error.problem);
      }
    } catch (...) {
      self.failure = std::current_exception();
      XML_StopParser(self.parser.get(), XML_FALSE);
    }
    self.taken = XML_GetCurrentByteIndex(self.parser.get());
  }

  void open(const char* full_name, const char** attributes) {
    const std::string_view name = full_name;
    if (++depth > kDeepest) throw RowError{fmt::format("elements are nested more than {} deep", kDeepest)};
    if (name.size() > kLongestName) throw RowError{fmt::format("the name of {} is too long", shown(name))};
    if (has_doctype) refuse_unknown_entities();
    handler.open({name.substr(name.rfind(':') + 1), attributes});
  }

  // Where another file might declare an entity, Expat drops it from an attribute without a word.
  void refuse_unknown_entities() {
    tag.emplace();
    XML_DefaultCurrent(parser.get());
    const std::string markup = std::exchange(tag, {}).value();
    for (std::size_t at = 0; (at = markup.find('&', at)) != std::string::npos;) {
      ++at;
      const std::string name = markup.substr(at, markup.find(';', at) - at);
      if (!name.starts_with('#') && !is_among(name, "amp lt gt quot apos")) skip_entity(name.c_str(), 0);
    }
  }

  void text(const char* piece, int size) { handler.text({piece, static_cast<std::size_t>(size)}); }

  void close(const char*) {
    --depth;
    handler.close();
  }

  void begin_doctype(const char*, const char*, const char*, int has_declarations) {
    has_doctype = true;
    if (has_declarations == 0) return;
    throw RowError{"the DOCTYPE declares entities or defaults, which are never expanded, for safety. Write them out"};
  }

  void skip_entity(const char* name, int) {
    throw RowError{fmt::format("the entity {} is in another file, which is never opened. Write it out", shown(name))};
  }

  void pass_over(const char* piece, int size) {
    if (tag) tag->append(piece, size);
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw Error(fmt::format("{}, line {}: {}", path, XML_GetCurrentLineNumber(parser.get()), problem),
                ErrorKind::input);
  }

  void parse(std::string_view bytes, bool is_last) {
    const XML_Status status = XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), is_last ? 1 : 0);
    if (failure) std::rethrow_exception(failure);
    const XML_Error code = XML_GetErrorCode(parser.get());
    if (status != XML_STATUS_OK) {
      fail(fmt::format("the XML is faulty: {}. {}", XML_ErrorString(code), remedy_for(code)));
    }
    fed += bytes.size();
    if (fed > taken + kLongestTag) fail(fmt::format("a tag or a comment runs on for over {} MiB", kLongestTag >> 20));
  }

  std::string path;
  XmlHandler& handler;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser{XML_ParserCreate(nullptr), &XML_ParserFree};
  std::exception_ptr failure;
  bool has_doctype = false;
  std::optional<std::string> tag;  // as it was written, while that is asked for
  int depth = 0;
  std::uint64_t fed = 0;
  std::uint64_t taken = 0;  // where the last event began
};

XmlParser::XmlParser(std::string path, XmlHandler& handler) : state_(new State{std::move(path), handler}) {
  XML_Parser parser = state_->parser.get();
  if (parser == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser, state_.get());
  XML_SetElementHandler(parser, &State::call<&State::open>, &State::call<&State::close>);
  XML_SetCharacterDataHandler(parser, &State::call<&State::text>);
  XML_SetStartDoctypeDeclHandler(parser, &State::call<&State::begin_doctype>);
  XML_SetSkippedEntityHandler(parser, &State::call<&State::skip_entity>);
  XML_SetDefaultHandlerExpand(parser, &State::call<&State::pass_over>);
}

XmlParser::~XmlParser() = default;

void XmlParser::feed(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += kFedBytes) state_->parse(bytes.substr(at, kFedBytes), false);
}

void XmlParser::finish() { state_->parse({}, true); }

}  // namespace alhena::detail
