// Asks the module what the model offers to the form, and whether the form makes a study.
import { useEffect } from 'react';
import { create } from 'zustand';
import { Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import { currentModel, useModel, type Model } from '../workspace/workspace';
import { studyInput } from './form';
import type { Choices, Plan, Problem } from './protocol';

export interface Review {
  modelId?: string;
  choices?: Choices;
  /** Only if the study can begin. */
  plan?: Plan;
  problem?: Problem;
}

const pauseMilliseconds = 250;
const reviewer = new Interpreter();
const useLatest = create<Review>(() => ({}));

async function reviewOf(model: Model): Promise<Review> {
  try {
    const choices = await reviewer.ask('studyChoices', inputOf(model, 'study'));
    return { choices, ...(choices.canRun && (await reviewer.ask('checkStudy', studyInput(model)))) };
  } catch (error) {
    return { problem: { option: '', text: '', cause: (error as Error).message } };
  }
}

export async function reviewNow(): Promise<Review> {
  const model = currentModel();
  const review = await reviewOf(model);
  if (model === currentModel()) {
    useLatest.setState({ ...review, modelId: model.id }, true);
  }
  return review;
}

/** It follows the model and its form, when the typing pauses. */
export function useReview(): Review {
  const model = useModel((whole) => whole);
  const review = useLatest();
  useEffect(() => {
    const timer = setTimeout(() => void reviewNow(), useLatest.getState().modelId === model.id ? pauseMilliseconds : 0);
    return () => clearTimeout(timer);
  }, [model]);
  return review.modelId === model.id ? review : {};
}

export const useSuggestions = () => useLatest((review) => review.choices?.measures);
