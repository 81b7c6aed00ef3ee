package dev.heaplab.deployment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** A real Kubernetes API server on loopback. It has no nodes or controllers, so no pod runs. */
final class KubernetesApi implements AutoCloseable {
  private final List<ExternalProgram.Server> servers = new ArrayList<>();
  private final Path kubeconfig;

  /** Skips the calling test if this machine lacks the programs. */
  KubernetesApi(Path home) throws IOException, GeneralSecurityException {
    ExternalProgram etcd = ExternalProgram.named("etcd");
    ExternalProgram apiServer = ExternalProgram.named("kube-apiserver");
    kubeconfig = home.resolve("kubeconfig");
    ExternalProgram kubectl = client("kubectl");
    String token = UUID.randomUUID().toString();
    Path tokens = Files.writeString(home.resolve("tokens.csv"), token + ",test,1,system:masters\n");
    Path key = Files.writeString(home.resolve("accounts.pem"), newKey());
    try {
      String store = "http://" + ExternalProgram.freeAddress();
      servers.add(
          etcd.start(
              "--data-dir=" + home.resolve("etcd"),
              "--listen-client-urls=" + store,
              "--advertise-client-urls=" + store,
              "--listen-peer-urls=http://127.0.0.1:0",
              "--unsafe-no-fsync"));
      String address = ExternalProgram.freeAddress();
      Files.writeString(
          kubeconfig,
          """
          apiVersion: v1
          kind: Config
          clusters: [{name: test, cluster: {server: 'https://%s', insecure-skip-tls-verify: true}}]
          users: [{name: test, user: {token: '%s'}}]
          contexts: [{name: test, context: {cluster: test, user: test}}]
          current-context: test
          """
              .formatted(address, token));
      servers.add(
          apiServer.start(
              "--etcd-servers=" + store,
              "--bind-address=127.0.0.1",
              "--advertise-address=127.0.0.1",
              "--secure-port=" + address.split(":")[1],
              "--endpoint-reconciler-type=none",
              "--service-cluster-ip-range=10.0.0.0/24",
              "--cert-dir=" + home.resolve("certificates"),
              "--token-auth-file=" + tokens,
              "--authorization-mode=RBAC",
              "--service-account-issuer=https://" + address,
              "--service-account-key-file=" + key,
              "--service-account-signing-key-file=" + key));
      servers.getLast().await(() -> kubectl.attempt("get", "--raw=/readyz").status() == 0);
    } catch (Throwable failure) {
      close();
      throw failure;
    }
  }

  /** Helm or kubectl, pointed at this server and at no other. */
  ExternalProgram client(String name) {
    ExternalProgram client = ExternalProgram.named(name).with("--kubeconfig=" + kubeconfig);
    return name.equals("kubectl")
        ? client.with("--cache-dir=" + kubeconfig.resolveSibling("cache"))
        : client;
  }

  private static String newKey() throws GeneralSecurityException {
    byte[] key = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
        .formatted("PRIVATE KEY", Base64.getMimeEncoder().encodeToString(key));
  }

  @Override
  public void close() {
    servers.reversed().forEach(ExternalProgram.Server::close);
  }
}
