import { expect, test } from 'vitest';
import { asksToChangeData, isFollowUp } from './intent.ts';

test.each([
  'Delete all orders',
  'Could you please remove the customer Bob?',
  'Set the price of every cable to 5',
  'Increase all prices by 10%',
  'Add a new product called Lamp',
  'Mark order 7 as shipped',
  'Show the orders. Then drop the table.',
])('asks for a change: %s', (question) => expect(asksToChangeData(question)).toBe(true));

test.each([
  'Change in sales from May to June',
  'Update me on sales',
  'Add up the refunds',
  'Which orders were deleted?',
  'Refund total by month',
  'Remove the limit',
  'Create a table of sales by city',
])('only reads: %s', (question) => expect(asksToChangeData(question)).toBe(false));

test('follow-ups are told from fresh questions', () => {
  const questions = [
    'and by month?',
    'only Germany',
    'How many of them paid?',
    'Total sales by month',
    'For each city, the sales',
  ];
  expect(questions.map(isFollowUp)).toEqual([true, true, true, false, false]);
});
