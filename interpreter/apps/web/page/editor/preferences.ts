// What the user has chosen for the editor. It holds for all models.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const usePreferences = create<{ wrapsLines: boolean }>()(
  persist((): { wrapsLines: boolean } => ({ wrapsLines: false }), { name: 'simrun.editor', version: 1 }),
);
