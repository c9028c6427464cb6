import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const digestOf = (bytes: Buffer) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** A stand-in for Ollama's library and Hugging Face, which speak the same protocol. It has one model. */
export async function startRegistry(weights: Buffer) {
  const config = Buffer.from(JSON.stringify({ model_format: 'gguf', model_family: 'llama' }));
  const blobs = new Map([config, weights].map((blob) => [digestOf(blob), blob]));
  const [configDigest, weightsDigest] = blobs.keys();
  const registry = {
    /** Bytes of the weights sent so far. */
    served: 0,
    /** The share of each range that is sent before the connection stalls or drops. */
    cut: null as { share: number; how: 'stall' | 'drop' } | null,
    corrupt: false,
    claimedBytes: weights.length,
  };

  const server = createServer((request, response) => {
    const path = request.url!;
    if (path === '/v2/library/tiny/manifests/v1') {
      const layer = {
        mediaType: 'application/vnd.ollama.image.model',
        digest: weightsDigest,
        size: registry.claimedBytes,
      };
      const manifest = {
        schemaVersion: 2,
        mediaType: 'application/vnd.docker.distribution.manifest.v2+json',
        config: {
          mediaType: 'application/vnd.docker.container.image.v1+json',
          digest: configDigest,
          size: config.length,
        },
        layers: [layer],
      };
      return response.end(JSON.stringify(manifest));
    }
    const blob = blobs.get(path.split('/').at(-1)!);
    if (!blob) return response.writeHead(404).end();
    if (request.method === 'HEAD') {
      return response
        .writeHead(200, { 'content-length': blob === weights ? registry.claimedBytes : blob.length })
        .end();
    }
    const range = /(\d+)-(\d+)/.exec(request.headers.range ?? '');
    if (!range) return response.writeHead(200, { location: `http://${request.headers.host}${path}` }).end();

    const part = blob.subarray(Number(range[1]), Number(range[2]) + 1);
    response.writeHead(206, { 'content-length': Number(range[2]) + 1 - Number(range[1]) });
    if (blob === config) return response.end(part);
    const { cut, corrupt } = registry;
    const sent = cut ? part.subarray(0, Math.floor(part.length * cut.share)) : part;
    registry.served += sent.length;
    if (!cut) return response.end(corrupt ? Buffer.alloc(sent.length) : sent);
    if (cut.how === 'drop') registry.cut = null;
    response.write(sent, () => cut.how === 'drop' && response.socket?.end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(registry, {
    host,
    model: `${host}/library/tiny:v1`,
    close: () => void server.close().closeAllConnections(),
  });
}
