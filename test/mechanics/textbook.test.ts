import { errorOf, TEXTBOOK } from './textbook/index.ts';

test.each(TEXTBOOK)('$name: $formula', async (textbookCase) => {
  expect(await errorOf(textbookCase)).toBeLessThan(textbookCase.tolerance);
});
