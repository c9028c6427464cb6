/** Text as it is compared with what someone types to find it: without case or accents. */
export const searchText = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
