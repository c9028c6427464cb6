import { probe, rootOf, type Endpoint } from './http.ts';
import { ollamaProvider } from './ollama.ts';
import type { Provider } from './provider.ts';

/** Looks at the replies' shapes, because LM Studio answers unknown addresses with status 200. */
export async function detectProvider(endpoint: Endpoint): Promise<Provider> {
  const root = rootOf(endpoint);
  const { version } = (await probe<{ version: string }>(root, '/api/version')) ?? {};
  if (typeof version === 'string') return ollamaProvider(root);
  const { models } = (await probe<{ models: unknown[] }>(root, '/api/v1/models')) ?? {};
  if (Array.isArray(models)) return (await import('./lm-studio.ts')).lmStudioProvider(root);
  return (await import('./openai.ts')).openAiProvider(endpoint);
}
