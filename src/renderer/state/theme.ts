import { create } from 'zustand';

export type Theme = 'system' | 'light' | 'dark';

const systemDark = matchMedia('(prefers-color-scheme: dark)');

export const useTheme = create<{ theme: Theme; dark: boolean }>(() => ({ theme: 'system', dark: false }));

export function setTheme(theme: Theme): void {
  const dark = theme === 'system' ? systemDark.matches : theme === 'dark';
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  useTheme.setState({ theme, dark });
}

systemDark.addEventListener('change', () => setTheme(useTheme.getState().theme));
setTheme('system');
