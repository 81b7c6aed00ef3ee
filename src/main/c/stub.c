/*
 * The part of the recorder that runs on the program's threads.
 *
 * An allocation can be anywhere: on a stack that has run out, in a class loader, or on a thread
 * that is half made. No Java code is safe there, so this only queues each sample. Now and then it
 * gives the agent's own thread a turn, and holds the allocating threads until that is over.
 *
 * dev.heaplab.recorder.agent.Stub is the other side. Run ./build after a change.
 */
#ifdef _WIN32
#define JNIEXPORT __declspec(dllexport) /* the headers are those of the JDK that builds */
#endif

#include <jvmti.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define JVM_SYMBOL(name) ((void *) GetProcAddress(GetModuleHandleA("jvm.dll"), name))
#define YIELD() SwitchToThread()
#define NAP() Sleep(1)
#else
#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>
#define JVM_SYMBOL(name) dlsym(RTLD_DEFAULT, name)
#define YIELD() sched_yield()
#define NAP() usleep(100)
#endif

#define NATIVE(type, name, ...) \
  JNIEXPORT type Java_dev_heaplab_recorder_agent_Stub_##name(JNIEnv *jni, jclass stub, ##__VA_ARGS__)
#define WORD(address) (*(intptr_t *) (address))
#define MIB ((intptr_t) 1 << 20)
#define MIN(a, b) ((a) < (b) ? (a) : (b))

/* As Injection.YOUNG_BYTES and MAX_HEAP_BYTES. */
#define YOUNG_BYTES (48 * MIB)
#define MAX_HEAP_BYTES (31 * 1024 * MIB)
#define INITIAL_HEAP_BYTES (512 * MIB)

#define CAPACITY (1 << 16)
#define YIELDS_BEFORE_NAPPING 64

/* The agent may need a lock that a held thread has, so no thread is held for longer than this. */
#define PATIENCE_NANOS 2000000000

enum { UNREACHED = 1, SOFT_CLASS };

/* A call of System.gc() is queued as a sample with no object. */
typedef struct {
  jlong weak;
  jlong paddedBytes;
  jlong newClass; /* a global reference, with the first sample of a class */
  jint classIndex;
  jint length;
} Sample;

/* SampleQueue.java reads this by offsets. */
static struct {
  volatile jlong queued, queuedAtCollection, lost, overheadNanos;
  Sample samples[CAPACITY];
} shared;

static JavaVM *javaVm;
static jvmtiEnv *jvmti, *walk;
static char *jarUrl, *orders;
static jrawMonitorID lock;
static JNIEnv *agent;
static void (*runtimeGc)(JNIEnv *, jobject);
static jlong taken, intervalBytes, classCount, turnStartNanos, collectionStartNanos;
static volatile jlong creditBytes, turns, chargedUntilNanos;
static volatile int sampling, agentsTurn;

/* The tables that HotSpot exports for debuggers. */

static intptr_t exported(const char *name) {
  void *symbol = JVM_SYMBOL(name);
  return symbol ? WORD(symbol) : 0;
}

/* A field's offset, or its address if it is static; -1 if this JVM has none of that name. */
static intptr_t field(const char *type, const char *name) {
  intptr_t typeAt = exported("gHotSpotVMStructEntryTypeNameOffset");
  intptr_t nameAt = exported("gHotSpotVMStructEntryFieldNameOffset");
  intptr_t stride = exported("gHotSpotVMStructEntryArrayStride");
  for (intptr_t row = exported("gHotSpotVMStructs"); row && WORD(row + typeAt); row += stride) {
    if (!strcmp((char *) WORD(row + typeAt), type) && !strcmp((char *) WORD(row + nameAt), name)) {
      return *(int32_t *) (row + exported("gHotSpotVMStructEntryIsStaticOffset"))
          ? WORD(row + exported("gHotSpotVMStructEntryAddressOffset"))
          : WORD(row + exported("gHotSpotVMStructEntryOffsetOffset"));
    }
  }
  return -1;
}

static intptr_t typeBytes(const char *type) {
  intptr_t nameAt = exported("gHotSpotVMTypeEntryTypeNameOffset");
  intptr_t stride = exported("gHotSpotVMTypeEntryArrayStride");
  for (intptr_t row = exported("gHotSpotVMTypes"); row && WORD(row + nameAt); row += stride) {
    if (!strcmp((char *) WORD(row + nameAt), type)) {
      return WORD(row + exported("gHotSpotVMTypeEntrySizeOffset"));
    }
  }
  return 0;
}

static intptr_t *sizeFlag(const char *name) {
  intptr_t table = field("JVMFlag", "flags"), stride = typeBytes("JVMFlag");
  intptr_t nameAt = field("JVMFlag", "_name"), valueAt = field("JVMFlag", "_addr");
  if (table < 0 || nameAt < 0 || valueAt < 0 || !stride) {
    return NULL;
  }
  for (intptr_t row = WORD(table); WORD(row + nameAt); row += stride) {
    if (!strcmp((char *) WORD(row + nameAt), name)) {
      return (intptr_t *) WORD(row + valueAt);
    }
  }
  return NULL;
}

/*
 * Makes old alone as large as the program's heap, so that what fitted there fits here. No flag can
 * say that, since a script's -Xmx is not known in advance. The JVM has settled the maximum by now,
 * and has not yet laid the heap out.
 */
static void enlargeHeap(void) {
  intptr_t *max = sizeFlag("MaxHeapSize"), *initial = sizeFlag("InitialHeapSize");
  intptr_t *min = sizeFlag("MinHeapSize");
  if (max && initial && min && *max <= MAX_HEAP_BYTES) {
    *max = MIN(MAX_HEAP_BYTES, *max + YOUNG_BYTES);
    *min = *initial = MIN(*max, INITIAL_HEAP_BYTES);
  }
}

/* On the program's threads. */

static jlong nanos(void) {
  jlong now;
  (*jvmti)->GetTime(jvmti, &now);
  return now;
}

/* Takes the time since start out of the program's. Samples, turns and collections can overlap. */
static void charge(jlong start) {
  jlong now = nanos();
  shared.overheadNanos += now - (start > chargedUntilNanos ? start : chargedUntilNanos);
  chargedUntilNanos = now;
}

/* Not on a monitor: to wait on one would take an interrupt that is meant for the program. */
static void awaitTurnsEnd(jlong turn) {
  jlong start = nanos();
  for (int tries = 0; turns == turn && nanos() - start < PATIENCE_NANOS; tries++) {
    tries < YIELDS_BEFORE_NAPPING ? (void) YIELD() : (void) NAP();
  }
}

/* A class carries its number as a tag, which does not keep it from being unloaded. */
static void describe(JNIEnv *jni, jobject object, jclass type, Sample *sample) {
  jlong tag = 0;
  (*jvmti)->GetTag(jvmti, type, &tag);
  if (!tag) {
    jboolean isArray = JNI_FALSE;
    (*jvmti)->IsArrayClass(jvmti, type, &isArray);
    tag = ++classCount << 1 | isArray;
    (*jvmti)->SetTag(jvmti, type, tag);
    sample->newClass = (intptr_t) (*jni)->NewGlobalRef(jni, type);
  }
  sample->classIndex = (jint) (tag >> 1) - 1;
  sample->length = tag & 1 ? (*jni)->GetArrayLength(jni, object) : 0;
  sample->weak = (intptr_t) (*jni)->NewWeakGlobalRef(jni, object);
}

static void enqueue(JNIEnv *jni, jobject object, jclass type, jlong paddedBytes) {
  if (!sampling || jni == agent) {
    return;
  }
  (*jvmti)->RawMonitorEnter(jvmti, lock);
  jlong start = nanos(); /* while a thread waits for the lock, others run the program */
  if (shared.queued - taken < CAPACITY) {
    Sample sample = {.paddedBytes = paddedBytes};
    if (object) {
      describe(jni, object, type, &sample);
    }
    shared.samples[shared.queued % CAPACITY] = sample;
    shared.queued++;
  } else {
    shared.lost++;
  }
  creditBytes -= paddedBytes > intervalBytes ? paddedBytes : intervalBytes;
  if (sampling && !agentsTurn && (creditBytes <= 0 || !object)) {
    agentsTurn = 1;
    turnStartNanos = start;
    (*jvmti)->RawMonitorNotify(jvmti, lock);
  }
  int held = agentsTurn;
  jlong turn = turns;
  if (!held) {
    charge(start);
  }
  (*jvmti)->RawMonitorExit(jvmti, lock);
  if (held) {
    awaitTurnsEnd(turn);
  }
}

static void JNICALL sampled(
    jvmtiEnv *env, JNIEnv *jni, jthread thread, jobject object, jclass type, jlong paddedBytes) {
  enqueue(jni, object, type, paddedBytes);
}

static void JNICALL explicitCollection(JNIEnv *jni, jobject runtime) {
  enqueue(jni, NULL, NULL, 0);
  runtimeGc(jni, runtime);
}

/* Puts explicitCollection in front of Runtime.gc(), which System.gc() calls. */
static void JNICALL bound(
    jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, void *code, void **instead) {
  char *name, *owner;
  jclass type;
  if (!jni || (*env)->GetMethodName(env, method, &name, NULL, NULL)) {
    return;
  }
  if (!strcmp(name, "gc")
      && !(*env)->GetMethodDeclaringClass(env, method, &type)
      && !(*env)->GetClassSignature(env, type, &owner, NULL)) {
    if (!strcmp(owner, "Ljava/lang/Runtime;")) {
      runtimeGc = (void (*)(JNIEnv *, jobject)) code;
      *instead = (void *) explicitCollection;
    }
    (*env)->Deallocate(env, (unsigned char *) owner);
  }
  (*env)->Deallocate(env, (unsigned char *) name);
}

/* At a safepoint, where a thread that holds the lock may be stopped: these two must not take it. */

static void JNICALL collectionStarts(jvmtiEnv *env) {
  collectionStartNanos = nanos();
}

static void JNICALL collectionEnds(jvmtiEnv *env) {
  shared.queuedAtCollection = shared.queued;
  if (!agentsTurn) {
    charge(collectionStartNanos);
  }
  creditBytes = 0;
}

/* JNI takes no call while an exception is pending. */
#define TRY(call) ((*jni)->ExceptionCheck(jni) ? 0 : (*jni)->call)

/*
 * Runs Main.startAgent in a class loader of its own. Unlike -javaagent, that leaves the program's
 * class path and its shared archive alone, and so shows what is live in a JVM with no agent.
 */
static void JNICALL started(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
  jclass type = TRY(FindClass(jni, "java/lang/Runtime"));
  jmethodID get = TRY(GetStaticMethodID(jni, type, "getRuntime", "()Ljava/lang/Runtime;"));
  jmethodID total = TRY(GetMethodID(jni, type, "totalMemory", "()J"));
  jmethodID unused = TRY(GetMethodID(jni, type, "freeMemory", "()J"));
  jobject runtime = TRY(CallStaticObjectMethod(jni, type, get));
  jlong usedBytes = 0;
  /* The first round links the two methods, which allocates. */
  for (int round = 0; round < 2; round++) {
    usedBytes = TRY(CallLongMethod(jni, runtime, total));
    usedBytes -= TRY(CallLongMethod(jni, runtime, unused));
    if (!round) {
      (*env)->ForceGarbageCollection(env);
    }
  }

  type = TRY(FindClass(jni, "java/net/URL"));
  jmethodID create = TRY(GetMethodID(jni, type, "<init>", "(Ljava/lang/String;)V"));
  jstring text = TRY(NewStringUTF(jni, jarUrl));
  jobject jar = TRY(NewObject(jni, type, create, text));
  jobjectArray path = TRY(NewObjectArray(jni, 1, type, jar));
  type = TRY(FindClass(jni, "java/net/URLClassLoader"));
  create = TRY(GetMethodID(jni, type, "<init>", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V"));
  jobject loader = TRY(NewObject(jni, type, create, path, NULL));
  jmethodID load = TRY(GetMethodID(jni, type, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"));
  text = TRY(NewStringUTF(jni, "dev.heaplab.recorder.Main"));
  type = TRY(CallObjectMethod(jni, loader, load, text));
  jmethodID start = TRY(GetStaticMethodID(jni, type, "startAgent", "(Ljava/lang/String;J)V"));
  text = TRY(NewStringUTF(jni, orders));
  if (!(*jni)->ExceptionCheck(jni)) {
    (*jni)->CallStaticVoidMethod(jni, type, start, text, usedBytes);
  }
  (*jni)->ExceptionDescribe(jni);
}

/* The options are the jar's URL, a "|" and the agent's orders. Returns whether they are. */
static int readOptions(const char *options) {
  if (!options || (*jvmti)->Allocate(jvmti, strlen(options) + 1, (unsigned char **) &jarUrl)) {
    return 0;
  }
  orders = strchr(strcpy(jarUrl, options), '|');
  if (orders) {
    *orders++ = 0;
  }
  return orders != NULL;
}

/* Never fails, for that would keep the program from starting. The launcher finds no journal. */
JNIEXPORT jint Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
  static int loaded;
  if (loaded++) {
    return JNI_OK; /* a child has its parent's flags twice if it copies them and inherits them */
  }
  enlargeHeap();
  javaVm = vm;
  if ((*vm)->GetEnv(vm, (void **) &jvmti, JVMTI_VERSION_11) || !readOptions(options)) {
    return JNI_OK;
  }
  jvmtiCapabilities wanted = {
      .can_tag_objects = 1,
      .can_generate_garbage_collection_events = 1,
      .can_generate_native_method_bind_events = 1};
  jvmtiEventCallbacks callbacks = {
      .VMInit = started,
      .SampledObjectAlloc = sampled,
      .NativeMethodBind = bound,
      .GarbageCollectionStart = collectionStarts,
      .GarbageCollectionFinish = collectionEnds};
  /* Up to that event, which is the last that the oldest supported JVM knows. */
  jint callbackBytes = offsetof(jvmtiEventCallbacks, SampledObjectAlloc) + sizeof(void *);
  if (!(*jvmti)->AddCapabilities(jvmti, &wanted)
      && !(*jvmti)->CreateRawMonitor(jvmti, "heaplab-recorder", &lock)
      && !(*jvmti)->SetEventCallbacks(jvmti, &callbacks, callbackBytes)) {
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_NATIVE_METHOD_BIND, NULL);
    (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL);
  }
  return JNI_OK;
}

/* On the agent's thread. Stub.java says what each does. */

static jint setEvents(jvmtiEventMode mode) {
  jvmtiEvent events[] = {
      JVMTI_EVENT_GARBAGE_COLLECTION_START,
      JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
      JVMTI_EVENT_SAMPLED_OBJECT_ALLOC};
  jint error = 0;
  for (int i = 0; i < 3 && !error; i++) {
    error = (*jvmti)->SetEventNotificationMode(jvmti, mode, events[i], NULL);
  }
  return error;
}

static void endTurn(void) {
  if (agentsTurn) {
    charge(turnStartNanos);
    agentsTurn = 0;
    turns++;
  }
}

NATIVE(jint, startSampling) {
  jvmtiCapabilities wanted = {.can_generate_sampled_object_alloc_events = 1};
  jint error = (*jvmti)->AddCapabilities(jvmti, &wanted);
  agent = jni;
  sampling = !error;
  return error ? error : setEvents(JVMTI_ENABLE);
}

NATIVE(void, stopSampling) {
  if (sampling) {
    setEvents(JVMTI_DISABLE);
    (*jvmti)->RawMonitorEnter(jvmti, lock);
    sampling = 0;
    endTurn();
    (*jvmti)->RawMonitorExit(jvmti, lock);
  }
}

NATIVE(void, setInterval, jint bytes) {
  intervalBytes = bytes;
  (*jvmti)->SetHeapSamplingInterval(jvmti, bytes);
}

NATIVE(void, endTurn, jlong samplesTaken, jlong nextTurnBytes) {
  (*jvmti)->RawMonitorEnter(jvmti, lock);
  taken = samplesTaken;
  creditBytes = nextTurnBytes;
  endTurn();
  (*jvmti)->RawMonitorExit(jvmti, lock);
}

NATIVE(jboolean, awaitTurn, jlong millis) {
  (*jvmti)->RawMonitorEnter(jvmti, lock);
  if (!agentsTurn) {
    (*jvmti)->RawMonitorWait(jvmti, lock, millis);
  }
  jboolean begun = (jboolean) agentsTurn;
  (*jvmti)->RawMonitorExit(jvmti, lock);
  return begun;
}

NATIVE(void, demandTurn) {
  (*jvmti)->RawMonitorEnter(jvmti, lock);
  if (sampling && !agentsTurn) {
    agentsTurn = 1;
    turnStartNanos = nanos();
    (*jvmti)->RawMonitorNotify(jvmti, lock);
  }
  (*jvmti)->RawMonitorExit(jvmti, lock);
}

NATIVE(jlong, queued) {
  (*jvmti)->RawMonitorEnter(jvmti, lock);
  jlong queued = shared.queued;
  (*jvmti)->RawMonitorExit(jvmti, lock);
  return queued;
}

NATIVE(jobject, queue) {
  return (*jni)->NewDirectByteBuffer(jni, (void *) &shared, sizeof shared);
}

NATIVE(void, collectFully) {
  (*jvmti)->ForceGarbageCollection(jvmti);
}

NATIVE(jboolean, referencesArePending) {
  jclass type = (*jni)->FindClass(jni, "java/lang/ref/Reference");
  jmethodID listed = (*jni)->GetStaticMethodID(jni, type, "hasReferencePendingList", "()Z");
  jfieldID active = listed ? (*jni)->GetStaticFieldID(jni, type, "processPendingActive", "Z") : 0;
  jboolean pending = active
      && ((*jni)->GetStaticBooleanField(jni, type, active)
          || (*jni)->CallStaticBooleanMethod(jni, type, listed));
  (*jni)->ExceptionClear(jni);
  return pending;
}

NATIVE(jclass, takeClass, jlong global) {
  jclass type = (*jni)->NewLocalRef(jni, (jobject) (intptr_t) global);
  (*jni)->DeleteGlobalRef(jni, (jobject) (intptr_t) global);
  return type;
}

NATIVE(void, countFields, jclass type, jintArray countsByCode) {
  jint count, modifiers, counts[128] = {0};
  jfieldID *fields;
  char *signature;
  if ((*jvmti)->GetClassFields(jvmti, type, &count, &fields)) {
    return;
  }
  (*jni)->GetIntArrayRegion(jni, countsByCode, 0, 128, counts);
  for (int i = 0; i < count; i++) {
    if (!(*jvmti)->GetFieldModifiers(jvmti, type, fields[i], &modifiers)
        && !(modifiers & 8 /* static */)
        && !(*jvmti)->GetFieldName(jvmti, type, fields[i], NULL, &signature, NULL)) {
      counts[signature[0] & 127]++;
      (*jvmti)->Deallocate(jvmti, (unsigned char *) signature);
    }
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *) fields);
  (*jni)->SetIntArrayRegion(jni, countsByCode, 0, 128, counts);
}

/* A walk has an environment of its own, whose tags go with it. */

static jint JNICALL reached(
    jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info, jlong classTag,
    jlong holdersClassTag, jlong size, jlong *tag, jlong *holdersTag, jint length, void *data) {
  if (holdersClassTag == SOFT_CLASS && kind == JVMTI_HEAP_REFERENCE_FIELD) {
    return 0;
  }
  *tag = *tag == UNREACHED ? 0 : *tag;
  return JVMTI_VISIT_OBJECTS;
}

NATIVE(jboolean, beginWalk) {
  jvmtiCapabilities wanted = {.can_tag_objects = 1};
  return !(*javaVm)->GetEnv(javaVm, (void **) &walk, JVMTI_VERSION_11)
      && !(*walk)->AddCapabilities(walk, &wanted);
}

NATIVE(void, lookFor, jlong weak) {
  (*walk)->SetTag(walk, (jweak) (intptr_t) weak, UNREACHED);
}

NATIVE(jboolean, walkPast, jclass soft) {
  jint count;
  jclass *classes;
  if ((*walk)->GetLoadedClasses(walk, &count, &classes)) {
    return JNI_FALSE;
  }
  for (int i = 0; i < count; i++) {
    if ((*jni)->IsAssignableFrom(jni, classes[i], soft)) {
      (*walk)->SetTag(walk, classes[i], SOFT_CLASS);
    }
    (*jni)->DeleteLocalRef(jni, classes[i]);
  }
  (*walk)->Deallocate(walk, (unsigned char *) classes);
  jvmtiHeapCallbacks callbacks = {.heap_reference_callback = reached};
  return !(*walk)->FollowReferences(walk, 0, NULL, NULL, &callbacks, NULL);
}

NATIVE(jboolean, wasMissed, jlong weak) {
  jlong tag = 0;
  return !(*walk)->GetTag(walk, (jweak) (intptr_t) weak, &tag) && tag == UNREACHED;
}

NATIVE(void, endWalk) {
  (*walk)->DisposeEnvironment(walk);
}

NATIVE(jlong, newWeak, jobject object) {
  return (intptr_t) (*jni)->NewWeakGlobalRef(jni, object);
}

NATIVE(jlong, copyWeak, jlong weak) {
  return (intptr_t) (*jni)->NewWeakGlobalRef(jni, (jweak) (intptr_t) weak);
}

NATIVE(jboolean, isCleared, jlong weak) {
  return (*jni)->IsSameObject(jni, (jweak) (intptr_t) weak, NULL);
}

NATIVE(void, deleteWeak, jlong weak) {
  (*jni)->DeleteWeakGlobalRef(jni, (jweak) (intptr_t) weak);
}

NATIVE(jlong, allocate, jint bytes) {
  unsigned char *block = NULL;
  (*jvmti)->Allocate(jvmti, bytes, &block);
  return (intptr_t) block;
}

NATIVE(jobject, view, jlong address, jint bytes) {
  return (*jni)->NewDirectByteBuffer(jni, (void *) (intptr_t) address, bytes);
}

NATIVE(jlong, peek, jlong address) {
  return WORD(address);
}

NATIVE(jlong, field, jstring type, jstring name) {
  const char *typeText = (*jni)->GetStringUTFChars(jni, type, NULL);
  const char *nameText = (*jni)->GetStringUTFChars(jni, name, NULL);
  jlong found = field(typeText, nameText);
  (*jni)->ReleaseStringUTFChars(jni, type, typeText);
  (*jni)->ReleaseStringUTFChars(jni, name, nameText);
  return found;
}
