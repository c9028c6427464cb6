import { once } from 'node:events';
import { createServer, request as httpRequest } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** LM Studio's documented calls for listing, loading and unloading, in front of a real server that does the chatting. */
export async function startLmStudio(key: string, chatUrl: string, chatKey: string) {
  const instances: { id: string; config: { context_length: number } }[] = [];
  const server = createServer(async (request, response) => {
    const reply = (body: object) => response.end(JSON.stringify(body));
    if (request.url === '/api/v1/models') {
      const model = { type: 'llm', key, size_bytes: 1e8, max_context_length: 8192, loaded_instances: instances };
      return reply({ models: [model, { type: 'embedding', key: 'vectors', loaded_instances: [] }] });
    }
    if (request.url === '/api/v1/models/load') {
      const { context_length } = (await json(request)) as { context_length: number };
      return reply({ instance_id: instances.push({ id: `${key}:1`, config: { context_length } }) });
    }
    if (request.url === '/api/v1/models/unload') {
      const { instance_id } = (await json(request)) as { instance_id: string };
      if (instances[0]?.id === instance_id) instances.shift();
      return reply({ instance_id });
    }
    if (request.url !== '/v1/chat/completions') return reply({ error: 'Unexpected endpoint or method.' });
    const options = { method: 'POST', headers: { authorization: `Bearer ${chatKey}` }, agent: false };
    const onward = httpRequest(chatUrl + request.url, options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!)),
    );
    response.on('close', () => onward.destroy());
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, instances, close: () => void server.close().closeAllConnections() };
}
