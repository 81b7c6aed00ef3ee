package dev.heaplab.service.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;

/** Bytes that wait on disk, inside its budget, until there is memory for them. */
public final class Spool implements AutoCloseable {
  private final FileChannel file;
  private final DiskBudget.Reservation room;

  public Spool(DataDirectory directory, DiskBudget disk) throws IOException {
    room = disk.reserveFile();
    // Where the system allows it, the name goes at once, so that a crash leaves nothing behind.
    file =
        FileChannel.open(
            directory.resolve("spool-" + Ids.next()),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  public void append(byte[] block) throws IOException {
    room.growTo(file.size() + block.length);
    Channels.newOutputStream(file).write(block);
  }

  /** From the start. Closing the stream closes the file. */
  public InputStream read() throws IOException {
    return Channels.newInputStream(file.position(0));
  }

  @Override
  public void close() throws IOException {
    room.cancel();
    file.close();
  }
}
