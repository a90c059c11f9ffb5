// The native method of Engine.java. It copies from Java's objects, and turns every failure into a Java exception.
#include <jni.h>

#include <exception>
#include <string>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "spark/native/compute.hpp"

namespace alhena::spark::detail {
namespace {

// Unwinds to Java, where an exception is already waiting.
struct JavaException {};

void check(JNIEnv& java) {
  if (java.ExceptionCheck()) throw JavaException{};
}

std::string text_of(JNIEnv& java, jobject text) {
  auto* const string = static_cast<jstring>(text);
  std::string copy(java.GetStringUTFLength(string), '\0');
  java.GetStringUTFRegion(string, 0, java.GetStringLength(string), copy.data());
  return copy;
}

// A Java object's fields and methods, by name.
class Object {
 public:
  Object(JNIEnv& java, jobject object) : java_(java), object_(object), class_(java.GetObjectClass(object)) {}

  bool flag(const char* name) const { return java_.GetBooleanField(object_, field(name, "Z")) != 0; }
  jint integer(const char* name) const { return java_.GetIntField(object_, field(name, "I")); }
  std::string text(const char* name) const {
    return text_of(java_, java_.GetObjectField(object_, field(name, "Ljava/lang/String;")));
  }

  // Of a Boolean, a Long, a Double or a String.
  OptionValue unboxed() const {
    const auto is = [this](const char* type) { return java_.IsInstanceOf(object_, java_.FindClass(type)) != 0; };
    if (is("java/lang/Boolean")) return flag("value");
    if (is("java/lang/Long")) return java_.GetLongField(object_, field("value", "J"));
    if (is("java/lang/Double")) return java_.GetDoubleField(object_, field("value", "D"));
    return text_of(java_, object_);
  }

  // Arrays are copied, since pinning one would hold up the garbage collector for every task.
  HostArray<double> reals(const char* name) const {
    auto* const array = static_cast<jdoubleArray>(java_.GetObjectField(object_, field(name, "[D")));
    HostArray<double> copy(java_.GetArrayLength(array));
    java_.GetDoubleArrayRegion(array, 0, static_cast<jsize>(copy.size()), copy.data());
    return copy;
  }

  // Each item is one or more of the array's ints.
  template <class Item>
  HostArray<Item> integers(const char* name) const {
    auto* const array = static_cast<jintArray>(java_.GetObjectField(object_, field(name, "[I")));
    const jsize length = java_.GetArrayLength(array);
    HostArray<Item> copy(length * sizeof(jint) / sizeof(Item));
    java_.GetIntArrayRegion(array, 0, length, reinterpret_cast<jint*>(copy.data()));
    return copy;
  }

  void set_text(const char* name, const std::string& text) const {
    auto* const string = java_.NewStringUTF(text.c_str());
    check(java_);
    java_.SetObjectField(object_, field(name, "Ljava/lang/String;"), string);
  }

  void call(const char* name) const {
    auto* const method = java_.GetMethodID(class_, name, "()V");
    check(java_);
    java_.CallVoidMethod(object_, method);
    check(java_);
  }

 private:
  jfieldID field(const char* name, const char* type) const {
    auto* const id = java_.GetFieldID(class_, name, type);
    check(java_);
    return id;
  }

  JNIEnv& java_;
  jobject object_;
  jclass class_;
};

// `own` has each option's name and then its value.
Question question_of(JNIEnv& java, jstring measure, jobjectArray own) {
  constexpr jint kReferences = 128;
  if (java.EnsureLocalCapacity(kReferences) != 0) throw JavaException{};
  Question question{text_of(java, measure)};
  for (jsize i = 0; i < java.GetArrayLength(own); i += 2) {
    question.options.emplace(text_of(java, java.GetObjectArrayElement(own, i)),
                             Object(java, java.GetObjectArrayElement(own, i + 1)).unboxed());
  }
  return question;
}

jdoubleArray run(JNIEnv& java, Question question, const Object& graph, const Object& options, const Object& task) {
  const VertexId vertices = graph.integer("vertices");
  const VertexValues<double> preferences{{0, vertices}, graph.reals("preferences")};
  if (!preferences.values.empty()) question.options.emplace("personalize", &preferences);
  std::vector<std::string> sources;
  for (const jint id : graph.integers<jint>("sources")) sources.push_back(std::to_string(id));
  if (!sources.empty()) question.options.emplace("source", sources.size() == 1 ? OptionValue(sources[0]) : sources);

  const Answer answer =
      compute({vertices, graph.integers<alhena::detail::StoredEdge>("ends"), graph.reals("weights"),
               !options.flag("undirected"), options.flag("simplify")},
              question,
              {task.integer("threads"), task.text("gpu"), task.flag("needsGpu"), [&task] { task.call("afterRound"); }});

  task.set_text("device", answer.device);
  task.set_text("warning", answer.warning);
  const auto size = static_cast<jsize>(answer.values.size());
  auto* const values = java.NewDoubleArray(size);
  check(java);
  java.SetDoubleArrayRegion(values, 0, size, answer.values.data());
  return values;
}

void throw_in_java(JNIEnv& java, const char* type, const char* message) {
  if (auto* const found = java.FindClass(type)) java.ThrowNew(found, message);
}

}  // namespace

// A lack of native memory is no OutOfMemoryError, at which Spark would end the executor.
extern "C" JNIEXPORT jdoubleArray JNICALL Java_alhena_spark_Engine_compute(JNIEnv* java, jclass, jstring measure,
                                                                           jobjectArray own, jobject graph,
                                                                           jobject options, jobject task) {
  try {
    return run(*java, question_of(*java, measure, own), {*java, graph}, {*java, options}, {*java, task});
  } catch (const JavaException&) {
    return nullptr;
  } catch (const JobError& error) {
    throw_in_java(*java, "java/lang/IllegalArgumentException", error.what());
  } catch (const std::exception& error) {
    throw_in_java(*java, "java/lang/IllegalStateException", error.what());
  }
  return nullptr;
}

}  // namespace alhena::spark::detail
