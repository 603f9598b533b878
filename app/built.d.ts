declare const FILES: Record<string, [size: number, digest: string]>;
