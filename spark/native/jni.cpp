// The native method of Engine.java. It copies from Java's objects, and turns every failure into a Java exception.
#include <jni.h>

#include <exception>
#include <string>

#include "alhena/core/base/error.hpp"
#include "spark/native/compute.hpp"

namespace alhena::spark::detail {
namespace {

// Unwinds to Java, where an exception is already waiting.
struct JavaException {};

void check(JNIEnv& java) {
  if (java.ExceptionCheck()) throw JavaException{};
}

// A Java object's fields and methods, by name.
class Object {
 public:
  Object(JNIEnv& java, jobject object) : java_(java), object_(object), class_(java.GetObjectClass(object)) {}

  bool flag(const char* name) const { return java_.GetBooleanField(object_, field(name, "Z")) != 0; }
  jint integer(const char* name) const { return java_.GetIntField(object_, field(name, "I")); }
  jlong long_integer(const char* name) const { return java_.GetLongField(object_, field(name, "J")); }
  double real(const char* name) const { return java_.GetDoubleField(object_, field(name, "D")); }

  std::string text(const char* name) const {
    auto* const string = static_cast<jstring>(java_.GetObjectField(object_, field(name, "Ljava/lang/String;")));
    std::string copy(java_.GetStringUTFLength(string), '\0');
    java_.GetStringUTFRegion(string, 0, java_.GetStringLength(string), copy.data());
    return copy;
  }

  // Arrays are copied, since pinning one would hold up the garbage collector for every task.
  HostArray<double> reals(const char* name) const {
    auto* const array = static_cast<jdoubleArray>(java_.GetObjectField(object_, field(name, "[D")));
    HostArray<double> copy(java_.GetArrayLength(array));
    java_.GetDoubleArrayRegion(array, 0, static_cast<jsize>(copy.size()), copy.data());
    return copy;
  }

  HostArray<alhena::detail::StoredEdge> pairs(const char* name) const {
    auto* const array = static_cast<jintArray>(java_.GetObjectField(object_, field(name, "[I")));
    HostArray<alhena::detail::StoredEdge> copy(java_.GetArrayLength(array) / 2);
    java_.GetIntArrayRegion(array, 0, static_cast<jsize>(2 * copy.size()), reinterpret_cast<jint*>(copy.data()));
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

jdoubleArray run(JNIEnv& java, bool ranks, const Object& graph, const Object& options, const Object& task) {
  const VertexId vertices = graph.integer("vertices");
  const VertexValues<double> preferences{{0, vertices}, graph.reals("preferences")};
  PageRankOptions settings{.damping = options.real("damping"), .tolerance = options.real("tolerance")};
  if (const jlong iterations = options.long_integer("iterations"); iterations >= 0) settings.iterations = iterations;
  if (!preferences.values.empty()) settings.personalization = &preferences;

  const Answer answer = compute(
      {vertices, graph.pairs("ends"), graph.reals("weights"), !options.flag("undirected"), options.flag("simplify")},
      {ranks ? std::optional(settings) : std::nullopt, options.flag("singlePrecision")},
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
extern "C" JNIEXPORT jdoubleArray JNICALL Java_alhena_spark_Engine_compute(JNIEnv* java, jclass, jboolean ranks,
                                                                           jobject graph, jobject options,
                                                                           jobject task) {
  try {
    return run(*java, ranks != 0, {*java, graph}, {*java, options}, {*java, task});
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
