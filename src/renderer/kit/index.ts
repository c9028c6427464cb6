import '@fontsource-variable/inter/wght.css';
import './tokens.css';
import './base.css';

export { Button, IconButton, Tooltip } from './button.tsx';
export { ConfirmDialog, Dialog } from './dialog.tsx';
export { Badge, EmptyState, Notice, Progress, Spinner } from './feedback.tsx';
export { Checkbox, Field, Input, Segmented, Select, Switch, Textarea } from './form.tsx';
export { Card, Disclosure, Page, Section, Tabs } from './layout.tsx';
export { Menu, MenuItem, MenuLabel, MenuSeparator, Popover } from './menu.tsx';
export { toast, toastError, Toasts } from './toast.tsx';
export { CopyButton } from './copy-button.tsx';
export { TextDialog } from './text-dialog.tsx';
export { When } from './when.tsx';
export { onDemand } from './on-demand.tsx';
