/** web/offline.py puts this in front of the service worker's source. */
declare const RELEASE: { version: string; files: string[]; catalogues: Record<string, string> };
