declare const FILES: Record<string, { served: string; size: number; digest: string }>;
