import { Copy } from 'lucide-react';
import { Button } from './button.tsx';
import { toast, toastError } from './toast.tsx';

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  return (
    <Button
      size="small"
      icon={Copy}
      onClick={() => navigator.clipboard.writeText(text).then(() => toast('Copied.'), toastError)}
    >
      {label}
    </Button>
  );
}
