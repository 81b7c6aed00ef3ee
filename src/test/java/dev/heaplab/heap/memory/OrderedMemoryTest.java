package dev.heaplab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No x86 can show which mode an access had. So this loads a copy of {@link OrderedMemory} in which
 * each call to a {@code VarHandle} first reports its name.
 */
public class OrderedMemoryTest {
  private static final List<String> CALLS = new ArrayList<>();

  private final NativeMemory block = new NativeMemory(64);

  public static void called(String name) {
    CALLS.add(name);
  }

  @AfterEach
  void free() {
    block.close();
  }

  /** The calls that some accesses make, under these orderings. */
  private List<String> calls(Orderings orderings, Consumer<Memory> accesses) throws Exception {
    CodeTransform report =
        (code, element) -> {
          if (element instanceof InvokeInstruction call
              && call.owner().asSymbol().equals(ConstantDescs.CD_VarHandle)) {
            code.ldc(call.name().stringValue())
                .invokestatic(
                    ClassDesc.of(OrderedMemoryTest.class.getName()),
                    "called",
                    MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_String));
          }
          code.with(element);
        };
    byte[] bytes;
    try (InputStream file = OrderedMemory.class.getResourceAsStream("OrderedMemory.class")) {
      bytes =
          ClassFile.of()
              .transformClass(
                  ClassFile.of().parse(file.readAllBytes()),
                  ClassTransform.transformingMethodBodies(report));
    }
    Class<?> copy = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
    Memory memory = (Memory) copy.getDeclaredConstructors()[0].newInstance(block, orderings);
    CALLS.clear();
    accesses.accept(memory);
    return List.copyOf(CALLS);
  }

  @ParameterizedTest
  @CsvSource({
    "LOAD, NOT_ATOMIC, get", "LOAD, UNORDERED, get", "LOAD, MONOTONIC, getOpaque",
        "LOAD, ACQUIRE, getAcquire", "LOAD, SEQ_CST, getVolatile",
    "STORE, NOT_ATOMIC, set", "STORE, UNORDERED, set", "STORE, MONOTONIC, setOpaque",
        "STORE, RELEASE, setRelease", "STORE, SEQ_CST, setVolatile"
  })
  void eachSiteLoadsAndStoresInItsOwnMode(Access access, Ordering ordering, String call)
      throws Exception {
    List<Site> sites = Stream.of(Site.values()).filter(site -> site.access() == access).toList();
    assertThat(sites).hasSizeGreaterThan(3);
    for (Site site : sites) {
      Consumer<Memory> bothWidths =
          memory -> {
            if (access == Access.LOAD) {
              memory.loadByte(site, 0);
              memory.loadInt(site, 8);
            } else {
              memory.storeByte(site, 0, (byte) 1);
              memory.storeInt(site, 8, 1);
            }
          };
      assertThat(calls(Orderings.DEFAULTS.with(site, ordering), bothWidths))
          .as("%s", site)
          .containsExactly(call, call);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NOT_ATOMIC, ''",
    "ACQUIRE, acquireFence",
    "RELEASE, releaseFence",
    "ACQ_REL, acquireFence releaseFence",
    "SEQ_CST, fullFence"
  })
  void aFenceIsNoStrongerThanItsOrdering(Ordering ordering, String expected) throws Exception {
    for (Site site : List.of(Site.BARRIER_FENCE, Site.MARKER_FENCE)) {
      assertThat(
              String.join(
                  " ",
                  calls(Orderings.DEFAULTS.with(site, ordering), memory -> memory.fence(site))))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MONOTONIC, MONOTONIC, compareAndExchangeAcquire",
        "ACQUIRE, ACQUIRE, compareAndExchangeAcquire",
        "RELEASE, MONOTONIC, compareAndExchangeRelease",
    "RELEASE, ACQUIRE, compareAndExchange", "ACQ_REL, ACQUIRE, compareAndExchange",
        "MONOTONIC, SEQ_CST, compareAndExchange"
  })
  void anExchangeCoversBothItsOrderings(Ordering success, Ordering failure, String call)
      throws Exception {
    Orderings orderings =
        Orderings.DEFAULTS.with(Site.MARK_CAS, success).with(Site.MARK_CAS_FAILURE, failure);
    assertThat(
            calls(
                orderings,
                memory -> memory.compareAndExchange(Site.MARK_CAS, Site.MARK_CAS_FAILURE, 0, 0, 1)))
        .containsExactly(call);
  }

  @Test
  void cardsAreSearchedOneLoadAtATimeAsInTheChecker() throws Exception {
    block.fill(0, 20, (byte) 0xFF);
    assertThat(calls(Orderings.DEFAULTS, memory -> memory.skipOnes(Site.CARD_LOAD, 0, 64)))
        .hasSize(21)
        .containsOnly("getOpaque");
  }
}
