import { basename } from 'node:path';
import { ShoptalkError } from '../../../shared/errors.ts';
import { shortName } from '../providers/ollama.ts';

const PART = String.raw`\w[\w.-]{0,79}`;
const NAME = new RegExp(String.raw`^(([\w.-]+(:\d+)?/)?${PART}/)?${PART}(:${PART})?$`);

/** A name as people paste it: bare, as a command, or as the address of its page at Ollama or Hugging Face. */
export function modelName(typed: string): string {
  const text = typed
    .trim()
    .replace(/^ollama\s+(run|pull)\s+/, '')
    .replace(/^https?:\/\/(www\.)?/, '')
    .replace(/\/*([?#].*)?$/, '')
    .replace(/^ollama\.com\/(library\/)?/, '')
    .replace(/^huggingface\.co\//, 'hf.co/')
    .replace(/^([\w.-]+\/[\w.-]+-GGUF(:.+)?)$/i, 'hf.co/$1')
    .replace(/^(hf\.co\/[^/]+\/[^/]+)\/(blob|resolve)\/[^/]+\/([^/]+\.gguf)$/i, '$1:$3')
    .replace(/^(hf\.co\/[^/]+\/[^/]+)\/tree\/.*/, '$1');
  if (!NAME.test(text)) {
    throw new ShoptalkError(
      'bad-model-name',
      `“${typed}” is not a model’s name. Names look like qwen3:4b or hf.co/owner/repository:Q4_K_M.`,
    );
  }
  return shortName(text);
}

export function nameFromFile(path: string): string {
  const stem = basename(path)
    .replace(/\.gguf$/i, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '');
  return (
    stem
      .toLowerCase()
      .replace(/[^\w.]+/g, '-')
      .replace(/^\W+|\W+$/g, '')
      .slice(0, 80) || 'imported'
  );
}
